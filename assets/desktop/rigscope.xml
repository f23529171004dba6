<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-rigscope-scene">
    <comment>Rigscope scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="rigscope"/>
    <glob pattern="*.rigscope"/>
  </mime-type>
  <mime-type type="application/vnd.autodesk.fbx">
    <comment>FBX model</comment>
    <glob pattern="*.fbx"/>
    <magic><match type="string" offset="0" value="Kaydara FBX Binary"/></magic>
  </mime-type>
  <mime-type type="model/x-directx">
    <comment>DirectX model</comment>
    <glob pattern="*.x" weight="40"/>
    <magic><match type="string" offset="0" value="xof 03"/></magic>
  </mime-type>
  <mime-type type="model/x-dotxsi">
    <comment>Softimage dotXSI model</comment>
    <glob pattern="*.xsi"/>
    <magic><match type="string" offset="0" value="xsi 0"/></magic>
  </mime-type>
  <mime-type type="model/vnd.collada+xml">
    <comment>COLLADA model</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.dae"/>
  </mime-type>
  <mime-type type="model/x-bvh">
    <comment>BVH motion capture</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.bvh"/>
  </mime-type>
  <mime-type type="model/x-vrm">
    <comment>VRM avatar</comment>
    <sub-class-of type="model/gltf-binary"/>
    <glob pattern="*.vrm" weight="60"/>
  </mime-type>
  <mime-type type="model/x-vrm-animation">
    <comment>VRM animation</comment>
    <sub-class-of type="model/gltf-binary"/>
    <glob pattern="*.vrma"/>
  </mime-type>
</mime-info>
