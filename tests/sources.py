"""Reading the project's own source, for tests of its structure."""

import ast
import importlib.util


def module_name(path):
    packages = [folder.name for folder in path.parents if (folder / "__init__.py").exists()]
    return ".".join([*reversed(packages), path.stem])


def imports_of(folder):
    """The full dotted name of everything that the code in a folder imports, inside functions too."""
    return {name for path in folder.rglob("*.py") for name in imports_in(path)}


def imports_in(path, *, for_typing=True):
    package, nodes = module_name(path).rpartition(".")[0], [ast.parse(path.read_bytes())]
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{source}.{alias.name}" for alias in node.names)
        elif for_typing or not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
            nodes += ast.iter_child_nodes(node)
