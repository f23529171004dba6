"""Checks a package's ELF files against its declared dependencies alone, whatever else is installed."""

import re
import subprocess
from pathlib import Path

LOADER = "/lib64/ld-linux-x86-64.so.2"


def query_dpkg(*arguments):
    return subprocess.run(["dpkg-query", *arguments], capture_output=True, text=True, check=True).stdout


def parse_dependencies(field):
    """The package names of a Depends field, with each of its alternatives."""
    return re.findall(r"(?:^|[,|])\s*([a-z0-9][a-z0-9.+-]*)", field)


def compute_dependency_closure(packages):
    """Those of `packages` that are installed, and everything that they depend on."""
    rows = query_dpkg("--show", "--showformat", r"${db:Status-Status}\t${Package}\t${Pre-Depends},${Depends}\n")
    installed = {name: parse_dependencies(depends) for status, name, depends in
                 (row.split("\t") for row in rows.splitlines()) if status == "installed"}
    closure = set()
    pending = list(packages)
    while pending:
        name = pending.pop()
        if name in installed and name not in closure:
            closure.add(name)
            pending += installed[name]
    return closure


def link_libraries(packages, directory):
    """Links each shared library of `packages` into `directory`, under its soname. The packages' own symbolic links are
    ignored, since installing a newer compiler can redirect them to a library that no package has."""
    directory.mkdir()
    for path in map(Path, query_dpkg("--listfiles", *packages).splitlines()):
        if re.search(r"/lib/x86_64-linux-gnu/[^/]+\.so", str(path)) and path.is_file() and not path.is_symlink():
            dynamic_section = subprocess.run(["readelf", "--dynamic", path], capture_output=True, text=True).stdout
            if soname := re.search(r"soname: \[(.+)\]", dynamic_section):
                (directory / soname[1]).symlink_to(path)


def find_unresolved(program, search_directories, allowed_root):
    """The loader's errors for `program` with every symbol bound, and each library that it found outside
    `allowed_root`. `search_directories` come before the program's RUNPATH."""
    environment = {"LD_TRACE_LOADED_OBJECTS": "1", "LD_BIND_NOW": "1", "LD_WARN": "1"}
    library_path = ":".join(map(str, search_directories))
    result = subprocess.run([LOADER, "--inhibit-cache", "--library-path", library_path, program],
                            env=environment, capture_output=True, text=True, check=True)
    libraries = re.findall(r"\t(\S+) => (.+?)(?: \(0x\w+\))?$", result.stdout, re.MULTILINE)
    assert libraries, result.stdout
    problems = [line for line in result.stdout.splitlines() if "not found (required by" in line]
    problems += [f"{name} => {path}" for name, path in libraries if not Path(path).is_relative_to(allowed_root)]
    return problems + result.stderr.splitlines()
