"""The sandbox's browser tests run the real bundle. These cover its order and its refusals."""

import pytest

from webapp.views.bundle import bundle

MAIN = 'import "./a.js";\nimport { b } from "./parts/b.js";\nmain(b);'


def test_each_module_runs_once_and_before_what_imports_it():
    sources = {
        "app/main.js": MAIN,
        "app/a.js": 'import { b } from "./parts/b.js";\nfirst(b);',
        "app/parts/b.js": 'import { shared } from "../../common.js";\nexport const b = shared();',
    }
    script = bundle(sources, "app/main.js")
    landmarks = ['from "../common.js"', "const b = shared()", "first(b)", "main(b)"]
    assert [script.count(text) for text in landmarks] == [1] * 4
    assert sorted(landmarks, key=script.index) == landmarks


@pytest.mark.parametrize(
    "source",
    ['import "./main.js";', "export let n = 0;", "export default 1;", 'go(import("./c.js"));'],
)
def test_what_it_cannot_keep_faithful_is_an_error(source):
    with pytest.raises(ValueError, match=r"app/a\.js"):
        bundle({"app/main.js": MAIN, "app/a.js": source}, "app/main.js")
