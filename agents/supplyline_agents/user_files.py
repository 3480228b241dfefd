"""Importing a user's file, so that it gets the modules beside it even if another's have the same names.

Such a file and its helpers have an `__import__` of their own, which holds whenever and on whichever thread
they import. A helper goes by its plain name if that leads to it, and else is a member of this module, as the
file itself usually is. A member's name spells out its path, so any process can import it for a pickle.
"""

import builtins
import functools
import hashlib
import importlib
import importlib.util
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from .blame import users_file
from .names import AgentError

__path__: list[str] = []  # only a package can have members

_plain_names: dict[str, "_Folder"] = {}
_sole_files: set[Path] = set()
_files: set[Path] = set()
_first_path = frozenset(sys.path)


def declare_sole_file(path: Path) -> None:
    """In a process with one agent, its file can go by its plain name.

    A process that the agent spawns, on its clock, then finds it without waiting to import Supplyline.
    """
    _sole_files.add(path.resolve())


def import_file(path: Path) -> ModuleType:
    """Once for each content that it has."""
    path = path.resolve()
    digest = hashlib.sha256(path.read_bytes()).hexdigest()[:16]
    _files.add(path)
    _folder_at(path.parent).names.clear()  # this file may add to sys.path
    if path in _sole_files and _folder_at(path.parent).leads_plainly_to(path):
        return importlib.import_module(path.stem)
    return importlib.import_module(f"{_member_name(path)}_{digest}")


def _member_name(path: Path) -> str:
    return f"{__name__}.{bytes(path).hex()}"


class _Folder:
    """The modules that lie beside a user's file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.builtins = vars(builtins) | {"__import__": self._import}
        self.names: dict[str, str] = {}
        self._importlib = ModuleType("importlib")
        vars(self._importlib).update(
            vars(importlib),
            __getattr__=functools.partial(getattr, importlib),
            import_module=lambda name, package=None: importlib.import_module(self._full_name(name), package),
        )
        if str(path) not in sys.path:
            sys.path.append(str(path))

    def leads_plainly_to(self, file: Path) -> bool:
        name = file.stem
        spec = name.isidentifier() and self._full_name(name) == name and importlib.util.find_spec(name)
        return bool(spec and _places(spec) == {str(file)})

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        # Compiled code passes an empty list, and then looks for the module under the name that it gave.
        if level or fromlist == []:
            return builtins.__import__(name, globals, locals, fromlist, level)
        module = builtins.__import__(self._full_name(name), globals, locals, fromlist)
        if not fromlist:
            module = sys.modules[self._full_name(name.partition(".")[0])]
        return self._importlib if module is importlib else module

    def _full_name(self, name: str) -> str:
        top, dot, rest = name.partition(".")
        if top and top not in self.names:
            self.names[top] = self._choose_name(top)
        return self.names.get(top, "") + dot + rest

    def _choose_name(self, name: str) -> str:
        if name == "__main__":
            return name
        if (own := PathFinder.find_spec(name, [str(self.path)])) is None:
            nearest = self._nearest_with(name)
            return _folder_at(nearest)._full_name(name) if nearest else name
        usual = importlib.util.find_spec(name)
        if usual and _places(usual) == _places(own):
            _plain_names[name] = self
            return name
        if usual and usual.origin and (_is_library(usual) or not own.origin):
            return name  # as on Python's own path, where a folder with no __init__.py comes last
        return f"{_member_name(self.path)}.{name}"

    def _nearest_with(self, name: str) -> Path | None:
        """Of the folders that users' code has added to `sys.path`. Another agent's own is not one."""
        others = {file.parent for file in _files}.difference(self.path.parents)
        added = {Path(entry).resolve() for entry in sys.path if entry not in _first_path} - others
        found = [place for place in added if PathFinder.find_spec(name, [str(place)])]
        if not found or ((usual := importlib.util.find_spec(name)) and usual.origin and _is_library(usual)):
            return None
        for above in (self.path, *self.path.parents):
            match sorted(place for place in found if place.is_relative_to(above)):
                case [only]:
                    return only if len(_files) > 1 or len(found) == 1 else None
                case [first, second, *_] if len(_files) > 1:
                    raise AgentError(
                        f"{name} is in both {first} and {second}, and agents in one process share sys.path; "
                        "rename one, or play a tournament, where each agent has a process"
                    )
        return None


_folder_at = functools.cache(_Folder)


def _places(spec: ModuleSpec) -> set[str]:
    return set(map(os.path.realpath, [spec.origin] if spec.origin else spec.submodule_search_locations or []))


def _is_library(spec: ModuleSpec) -> bool:
    return not (spec.has_location and users_file({"__file__": spec.origin, "__package__": spec.name}))


class _Loader(SourceFileLoader):
    def __init__(self, name: str, file: str, folder: _Folder) -> None:
        super().__init__(name, file)
        self._folder = folder

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self._folder.builtins
        super().exec_module(module)

    def get_code(self, fullname: str) -> CodeType:
        """Not from the bytecode cache, which misses an edit made within the same second."""
        return self.source_to_code(self.get_data(self.path), self.path)


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name.startswith(f"{__name__}."):
            return self._member(name, path)
        folder = _plain_names.get(name.partition(".")[0])
        return self._helper(name, path, folder) if folder else None

    def _member(self, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        member, _, helper = name.removeprefix(f"{__name__}.").partition(".")
        spelt, _, digest = member.partition("_")
        place = Path(os.fsdecode(bytes.fromhex(spelt)))
        if helper:
            return self._helper(name, path, _folder_at(place))
        if digest:
            loader = _Loader(name, str(place), _folder_at(place.parent))
            return importlib.util.spec_from_file_location(
                name, place, loader=loader, submodule_search_locations=None
            )
        package = ModuleSpec(name, None, is_package=True)
        package.submodule_search_locations = [str(place)]
        return package

    def _helper(self, name: str, path: Sequence[str] | None, folder: _Folder) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path or [str(folder.path)])
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path, folder)
        return spec


sys.meta_path.insert(0, _Finder())
