"""Prints the package's public names and signatures. It reads the source, and needs no framework."""

import ast
from pathlib import Path

PACKAGE = Path(__file__).parents[2] / "bindings/python/src/tollbar"
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def tree(module):
    return ast.parse((PACKAGE / f"{module.replace('.', '/')}.py").read_text())


def line(node):
    if isinstance(node, FUNCTIONS):
        marks = "".join(f"@{ast.unparse(it)} " for it in node.decorator_list)
        marks += "async " if isinstance(node, ast.AsyncFunctionDef) else ""
        return (
            f"{node.name}({ast.unparse(node.args)}) -> {ast.unparse(node.returns)} {marks}".strip()
        )
    return ast.unparse(node)


def name_of(node):
    target = getattr(node, "target", None) or getattr(node, "targets", [None])[0]
    return getattr(node, "name", None) or getattr(target, "id", None)


def members(node):
    for member in node.body:
        name = name_of(member)
        if name and (name.endswith("__") or not name.startswith("_")):
            yield line(member)
    for base in node.bases:
        name = ast.unparse(base).partition("[")[0]
        if name in EXPORTED or name not in CLASSES:
            yield f"<{name}>"
        else:
            yield from members(CLASSES[name])


CLASSES = {
    node.name: node
    for file in sorted(PACKAGE.rglob("*.py"))
    for node in ast.parse(file.read_text()).body
    if isinstance(node, ast.ClassDef)
}
EXPORTED = {
    alias.name: node.module
    for node in ast.walk(tree("__init__"))
    if isinstance(node, ast.ImportFrom) and node.level
    for alias in node.names
}
# The keywords that `Unpack` stands for.
KEYWORDS = {
    name_of(node): module
    for module in ("_keywords", "_options")
    for node in tree(module).body
    if isinstance(node, ast.ClassDef) and any(it.arg == "total" for it in node.keywords)
}

for name, module in sorted((EXPORTED | KEYWORDS).items()):
    nodes = [node for node in tree(module).body if name_of(node) == name]
    assert nodes, name
    for node in nodes:
        if isinstance(node, ast.ClassDef):
            print(*sorted({f"{name}.{member}" for member in members(node)}), sep="\n")
        else:
            print(line(node) if isinstance(node, FUNCTIONS) else name)
