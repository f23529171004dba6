"""ASCII FBX files of any size, for the tests of limits and for the benchmarks."""


def array(name, numbers):
    return f"{name}: *{len(numbers)} {{ a: {','.join(map(str, numbers))} }}\n"


def chain_fbx(bones=2, triangles=1, keys=2):
    """One chain of bones, with a strip of triangles on the first and keys on the first hundred."""
    points = [x for i in range(triangles + 2) for x in (i // 2, i % 2, i % 7 / 10)]
    corners = [x for i in range(triangles) for x in (i, i + 1, -i - 3)]
    objects = [f'Geometry: 1, "Geometry::", "Mesh" {{\n{array("Vertices", points)}'
               f'{array("PolygonVertexIndex", corners)}}}\n',
               'AnimationStack: 2, "AnimStack::Bend", "" {\n}\nAnimationLayer: 3, "AnimLayer::", "" {\n}\n']
    links = ['C: "OO",1,10\n', 'C: "OO",3,2\n']
    curve = (array("KeyTime", [key * 1539538600 for key in range(keys)])
             + array("KeyValueFloat", [key % 5 for key in range(keys)]))
    for bone in range(bones):
        node = 10 + 3 * bone
        objects.append(f'Model: {node}, "Model::bone{bone}", "LimbNode" {{\nProperties70: {{\n'
                       'P: "Lcl Translation", "Lcl Translation", "", "A",0,1,0\n}\n}\n')
        links.append(f'C: "OO",{node},{node - 3 if bone else 0}\n')
        if bone < 100:
            objects.append(f'AnimationCurveNode: {node + 1}, "AnimCurveNode::R", "" {{\n}}\n'
                           f'AnimationCurve: {node + 2}, "AnimCurve::", "" {{\n{curve}}}\n')
            links.append(f'C: "OO",{node + 1},3\nC: "OP",{node + 1},{node}, "Lcl Rotation"\n'
                         f'C: "OP",{node + 2},{node + 1}, "d|Z"\n')
    return ("; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
            f"Objects: {{\n{''.join(objects)}}}\nConnections: {{\n{''.join(links)}}}\n")
