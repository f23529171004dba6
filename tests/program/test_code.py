"""Generated classes are compiled and run, and must pose the model as `pose` does."""

import json
import subprocess

from support import DATA, TANK, ProgramTest, run, run_json, x_file, x_frame

CSHARP_MAIN = """
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;
static class Program {{
    static Model model = new Model();
    static void Add(string name, int parent, params double[] numbers) {{
        model.Bones.Add(new ModelBone {{ Name = name, Index = model.Bones.Count, Transform = new Matrix(numbers),
                                        Parent = parent < 0 ? null : model.Bones[parent] }});
    }}
    static void Main() {{
        {bones}
        var rig = new MyRig(model);
        {settings}
        rig.Update();
        foreach (Matrix matrix in rig.AbsoluteTransforms)
            foreach (double number in matrix.Numbers)
                System.Console.WriteLine(number.ToString("R", System.Globalization.CultureInfo.InvariantCulture));
    }}
}}
"""

CPP_MAIN = """
#include "my rig.hpp"
#include <cstdio>
int main() {{
    MyRig rig({{ {bones} }});
    {settings}
    for (const glm::mat4& matrix : rig.absolute_transforms())
        for (int i = 0; i < 16; ++i)
            std::printf("%.9g\\n", matrix[i / 4][i % 4]);
}}
"""


class CodeTest(ProgramTest):
    def output_of(self, *command):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def assert_poses_alike(self, model, set_up, settings, turns):
        """`settings` are the class's sliders, in words, and `turns` the script that does the same."""
        script = f"open '{model}'\n{set_up}\nexport 'my rig.cs'\nexport 'my rig.hpp'\n{turns}\nsave posed.rigscope"
        done = run("run", self.write("make.txt", script))
        self.assertEqual((done.returncode, done.stderr), (0, b""))
        posed = run_json("pose", self.folder / "posed.rigscope")["poses"][0]["bones"]
        bones = [(json.dumps(bone["name"]), bone["parent"], str(rest["local"])[1:-1]) for bone, rest in
                 zip(run_json("info", model)["bones"], run_json("pose", model)["poses"][0]["bones"])]

        self.write("main.cs", CSHARP_MAIN.format(
            bones="".join("Add({}, {}, {});".format(*bone) for bone in bones),
            settings="".join(f"rig.{name.title().replace(' ', '')}Degrees = {to};" for name, to in settings.items())))
        self.output_of("mcs", "-warnaserror", "-out:game.exe", "main.cs", "my rig.cs", DATA / "xna.cs")
        self.write("main.cpp", CPP_MAIN.format(
            bones=",".join("{{{}, {}, glm::mat4({})}}".format(*bone) for bone in bones).replace("?", "\\?"),
            settings="".join(f"rig.set_{name.replace(' ', '_')}_degrees({to});" for name, to in settings.items())))
        self.output_of("g++", "-std=c++11", "-Wall", "-Wextra", "-Werror", "-o", "game", "main.cpp")
        for command in (("mono", "game.exe"), ("./game",)):
            self.assert_near([float(word) for word in self.output_of(*command).split()],
                             [number for bone in posed for number in bone["world"]], 2e-3)

    def test_pins_in_every_space_turn_about_the_authored_pivot(self):
        pins = [(0, "world", "z", 20), (1, "parent", "x", -30), (1, "local", "z", 40), (1, "local", "y", 50),
                (1, "world", "y", 60), (1, "world", "x", 70)]
        self.assert_poses_alike(
            DATA / "turret-7400.fbx",
            "\n".join(f"add pins 'bone=#{bone}' space={space} axis={axis} label='{space} {axis}' high=65"
                      for bone, space, axis, _ in pins),
            {f"{space} {axis}": degrees for _, space, axis, degrees in pins},
            "edit '#0' world.turn=0,0,20\nedit '#1' parent.turn=-30,0,0 local.turn=0,50,40 world.turn=70,60,0")

    def test_a_vehicle_needs_no_pins(self):
        self.assert_poses_alike(TANK, "control hatch 40", {"turret yaw": 45, "cannon pitch": -90, "wheels": 100},
                                "control turret 45\ncontrol cannon -90\ncontrol wheels 100")

    def test_odd_names_stay_text(self):
        name = 'Tür\\x*/??/'.encode()
        model = self.write("odd.x", x_file(x_frame(b"root", x_frame(name, x_frame(name, move=(0, 2, 0)), (1, 0, 0)))))
        labels = ("class", "class", '1 "*/ {}', "テスト")
        self.assert_poses_alike(
            model, "\n".join(f"add pins 'bone=#{2 - i // 3}' axis={'xyz'[i % 3]} 'label={label}'"
                             for i, label in enumerate(labels)),
            {"class": 10, "class 2": 20, "slider 1": 30, "slider": 40},
            "edit '#2' local.turn=10,20,30\nedit '#1' local.turn=40,0,0")

    def test_what_is_left_out_is_said(self):
        done = run("export", TANK, "--rotate", "tank_geo=y:5", "-o", self.folder / "tank.cs")
        self.assertIn(b"'tank_geo' was left out", done.stderr)
        self.assert_refused(run("export", DATA / "door.x", "-o", self.folder / "door.cs"), "pin one first")
