"""From Python 3.14, annotations are read late, when a class's own members hide outer names."""

import ast

from tablee.core.languages import PACKAGE


def hidden_names(source):
    for owner in ast.walk(ast.parse(source)):
        if isinstance(owner, ast.ClassDef):
            fields = [node for node in owner.body if isinstance(node, ast.AnnAssign)]
            methods = [node for node in owner.body if isinstance(node, ast.FunctionDef)]
            members = {field.target.id for field in fields} | {method.name for method in methods}
            for field in fields:
                for node in ast.walk(field.annotation):
                    if isinstance(node, ast.Name) and node.id in members:
                        yield f"{owner.name}.{field.target.id}"


def test_no_field_has_a_type_that_its_own_class_hides():
    assert list(hidden_names("class A:\n    b: list[b.B]")) == ["A.b"]
    sources = [path.read_bytes() for path in PACKAGE.rglob("*.py")]
    assert [name for source in sources for name in hidden_names(source)] == []
