"""Reading the project's own source, for tests of its structure."""

import ast
import importlib.util


def module_name(path):
    packages = [folder.name for folder in path.parents if (folder / "__init__.py").exists()]
    return ".".join([*reversed(packages), path.stem])


def imports_of(folder):
    """The full dotted name of everything that the code in a folder imports, inside functions too."""
    names = set()
    for path in folder.rglob("*.py"):
        package = module_name(path).rpartition(".")[0]
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                source = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
                names |= {f"{source}.{alias.name}" for alias in node.names}
    return names
