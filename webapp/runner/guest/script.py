"""Leave out the script that tries a function, and keep the lines that set up what it needs."""

import ast
import sys
from symtable import Class, SymbolTable, symtable

DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom


def without_script(code: str, tree: ast.Module, roots: set[str]) -> str:
    """Blank each top-level statement that the functions or classes in `roots` can do without."""
    script = [each for each in tree.body if not isinstance(each, DEFINITIONS)]
    if not (script or any(map(imports_missing, tree.body))):
        return code
    defined = [each for each in tree.body if isinstance(each, ast.FunctionDef | ast.ClassDef)]
    reads = {each.name: globals_of(each) for each in defined}
    uses = {each: reachable(globals_of(each), reads) for each in script}
    declared = [node.names for node in ast.walk(tree) if isinstance(node, ast.Global)]
    variables = set().union(*declared, *map(assigned, script)) | {"setrecursionlimit"}

    # The script is whatever calls the function or reads input, and whatever follows from that.
    setup, tainted = [], roots | {"input", "stdin"}
    for each in script:
        own = assigned(each)
        if (uses[each] - own) & tainted:
            tainted |= own
        else:
            setup.append(each)
            tainted -= own - roots

    needed = reachable(roots, reads) | {"setrecursionlimit"}
    kept: set[ast.stmt] = set()
    while more := {each for each in setup if uses[each] & needed & variables} - kept:
        kept |= more
        needed = needed.union(*(uses[each] for each in more))
    unwanted = (set(script) - kept) | own_tests(tree, needed, reads)
    dropped = {line for each in unwanted for line in lines_of(each)}
    dropped -= {line for each in tree.body if each not in unwanted for line in lines_of(each)}
    return "\n".join(text * (n not in dropped) for n, text in enumerate(code.split("\n"), 1))


def own_tests(tree: ast.Module, needed: set[str], reads: dict[str, set[str]]) -> set[ast.stmt]:
    """Each missing module that only the rest uses, such as unittest, and what is built on it."""
    found: set[ast.stmt] = set()
    for each in tree.body:
        if not imports_missing(each) or (names := globals_of(each)) & needed:
            continue
        others = (other for other in tree.body if other is not each)
        if users := {other for other in others if reachable(globals_of(other), reads) & names}:
            found |= users | {each}
    return found


def imports_missing(statement: ast.stmt) -> bool:
    match statement:
        case ast.Import(aliases):
            return any(alias.name not in sys.modules for alias in aliases)
        case ast.ImportFrom(module):
            return module not in sys.modules
    return False


def reachable(names: set[str], reads: dict[str, set[str]]) -> set[str]:
    """With all that the functions among them use, and so on."""
    while more := set().union(*(reads.get(name, ()) for name in names)) - names:
        names = names | more
    return names


def assigned(statement: ast.stmt) -> set[str]:
    found = set()
    for node in ast.walk(statement):
        match node:
            case (
                ast.Name(name, ast.Store())
                | ast.Attribute(ast.Name(name), _, ast.Store())
                | ast.FunctionDef(name)
                | ast.alias(_, str(name))
                | ast.alias(name)
            ):
                found.add(name)
    return found


def globals_of(statement: ast.stmt) -> set[str]:
    """The module's names that a top-level statement sets or uses, and two of sys's."""
    attributes = {node.attr for node in ast.walk(statement) if isinstance(node, ast.Attribute)}
    names = globals_in(symtable(ast.unparse(statement), "<program>", "exec"))
    return names | attributes & {"stdin", "setrecursionlimit"}


def globals_in(table: SymbolTable) -> set[str]:
    # A class body looks a name up in the module even when it also sets it.
    is_class = isinstance(table, Class)
    names = {each.get_name() for each in table.get_symbols() if is_class or each.is_global()}
    return names.union(*map(globals_in, table.get_children()))


def lines_of(statement: ast.stmt) -> range:
    first = [*getattr(statement, "decorator_list", ()), statement][0]
    return range(first.lineno, (statement.end_lineno or 0) + 1)
