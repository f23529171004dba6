"""The Linux downloads: the .deb and the portable archive."""

from PIL import Image

from elf_dependencies import compute_dependency_closure, find_unresolved, link_libraries, parse_dependencies
from support import PROGRAM, ROOT, TANK, ProgramTest, linux_only


@linux_only("test_windows tries the Windows downloads")
class PackageTest(ProgramTest):
    def unpack_deb(self):
        """Makes the .deb, extracts it to root/, and returns its Depends field."""
        self.call("cpack", "--config", PROGRAM.parent / "CPackConfig.cmake", "-B", self.folder)
        [package] = self.folder.glob("*.deb")
        self.call("dpkg-deb", "--extract", package, "root")
        return self.call("dpkg-deb", "--field", package, "Depends").strip()

    def test_the_package_renders_its_own_sample(self):
        depends = self.unpack_deb().split(", ")
        self.assertTrue(any(name.startswith("libassimp") for name in depends), depends)
        self.assertEqual([name for name in depends if "glfw" in name],
                         ["libglfw3 (>= 3.3) | libglfw3-wayland (>= 3.3)"])
        share = self.folder / "root/usr/share"
        for name in ("man/man1/rigscope.1", "bash-completion/completions/rigscope", "applications/rigscope.desktop",
                     "icons/hicolor/scalable/apps/rigscope.svg", "mime/packages/rigscope.xml",
                     "doc/rigscope/README.md"):
            self.assertTrue((share / name).is_file(), name)

        command = (share / "thumbnailers/rigscope.thumbnailer").read_text().split("\nExec=")[1].splitlines()[0]
        places = {"rigscope": "root/usr/bin/rigscope", "%i": share / "rigscope/samples/tank.fbx",
                  "%s": 64, "%o": "t.png"}
        self.call(*(places.get(word, word) for word in command.split()))
        with Image.open(self.folder / "t.png") as thumbnail:
            self.assertEqual((thumbnail.size, thumbnail.getpixel((32, 32))[3]), ((64, 64), 255))

    def test_the_deb_needs_only_symbols_of_its_declared_dependencies(self):
        system = self.folder / "system"
        link_libraries(compute_dependency_closure(parse_dependencies(self.unpack_deb())), system)
        program = self.folder / "root/usr/bin/rigscope"
        self.assertIn("GLIBCXX_3.4.3", " ".join(find_unresolved(program, [system], self.folder)))
        for bundled in self.folder.glob("root/usr/lib/rigscope/*"):
            (system / bundled.name).unlink()  # so that the program's RUNPATH is searched, as it is once installed
        self.assertEqual(find_unresolved(program, [system], self.folder), [])

    def test_the_archive_needs_only_symbols_of_glibc_and_prefers_the_libraries_of_the_system(self):
        output = self.call("env", "XZ_OPT=-0", ROOT / "scripts/package-portable.sh", PROGRAM.parent, self.folder)
        self.call("tar", "--extract", "--strip-components=1", "--one-top-level=root", "--file", output.splitlines()[-1])
        root, system = self.folder / "root", self.folder / "system"
        link_libraries(["libc6"], system)
        for glfw in ("lib", "lib/wayland"):
            directories = [root / glfw, root / "lib/runtime", root / "lib/fallback", system]
            self.assertEqual(find_unresolved(root / "bin/rigscope", directories, self.folder), [])

        # With Debian's own libstdc++ in place of a newer one, the launcher adds the runtime and nothing else.
        old_runtime = self.folder / "old_runtime"
        link_libraries(["libstdc++6", "libgcc-s1"], old_runtime)
        self.call("env", f"LD_LIBRARY_PATH={old_runtime}", "LD_DEBUG=libs", "LD_DEBUG_OUTPUT=loader",
                  root / "rigscope", "render", TANK, "--resolution", 64, "-o", "tank.png")
        [log] = [text for text in (path.read_text() for path in self.folder.glob("loader.*")) if "libEGL_mesa" in text]
        self.assertIn(f"calling init: {root}/lib/runtime/libstdc++.so.6", log)
        self.assertNotIn("lib/fallback", log)
        with Image.open(self.folder / "tank.png") as image:
            self.assertNotEqual(image.getpixel((32, 32)), image.getpixel((0, 0)))
