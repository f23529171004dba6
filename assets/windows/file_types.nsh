; Puts Rigscope among the "Open with" choices of the model types, and takes no type over but that of its own scenes.
!define CLASSES "Software\Classes"

!macro FOR_EACH_TYPE ACTION
  !insertmacro ${ACTION} .fbx
  !insertmacro ${ACTION} .x
  !insertmacro ${ACTION} .xsi
  !insertmacro ${ACTION} .gltf
  !insertmacro ${ACTION} .glb
  !insertmacro ${ACTION} .vrm
  !insertmacro ${ACTION} .vrma
  !insertmacro ${ACTION} .dae
  !insertmacro ${ACTION} .obj
  !insertmacro ${ACTION} .bvh
  !insertmacro ${ACTION} .iqm
  !insertmacro ${ACTION} .md2
  !insertmacro ${ACTION} .md5mesh
  !insertmacro ${ACTION} .md5anim
  !insertmacro ${ACTION} .smd
  !insertmacro ${ACTION} .pmx
!macroend

!macro OFFER EXTENSION
  WriteRegStr SHCTX "${CLASSES}\${EXTENSION}\OpenWithProgids" "Rigscope.Model" ""
!macroend

!macro WITHDRAW EXTENSION
  DeleteRegValue SHCTX "${CLASSES}\${EXTENSION}\OpenWithProgids" "Rigscope.Model"
  DeleteRegKey /ifempty SHCTX "${CLASSES}\${EXTENSION}\OpenWithProgids"
  DeleteRegKey /ifempty SHCTX "${CLASSES}\${EXTENSION}"
!macroend

!macro DESCRIBE NAME DESCRIPTION
  WriteRegStr SHCTX "${CLASSES}\${NAME}" "" "${DESCRIPTION}"
  WriteRegStr SHCTX "${CLASSES}\${NAME}\DefaultIcon" "" "$INSTDIR\rigscope.exe,0"
  WriteRegStr SHCTX "${CLASSES}\${NAME}\shell\open\command" "" '"$INSTDIR\rigscope.exe" "%1"'
!macroend

!macro TELL_EXPLORER
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

!macro REGISTER_FILE_TYPES
  !insertmacro DESCRIBE Rigscope.Model "3D model"
  !insertmacro DESCRIBE Rigscope.Scene "Rigscope scene"
  !insertmacro FOR_EACH_TYPE OFFER
  WriteRegStr SHCTX "${CLASSES}\.rigscope" "" "Rigscope.Scene"
  !insertmacro TELL_EXPLORER
!macroend

!macro UNREGISTER_FILE_TYPES
  !insertmacro FOR_EACH_TYPE WITHDRAW
  DeleteRegKey SHCTX "${CLASSES}\.rigscope"
  DeleteRegKey SHCTX "${CLASSES}\Rigscope.Model"
  DeleteRegKey SHCTX "${CLASSES}\Rigscope.Scene"
  !insertmacro TELL_EXPLORER
!macroend
