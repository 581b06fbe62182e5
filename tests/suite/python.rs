//! Python's imports, through the binary.

use crate::support::{self, Repo};

/// The edges as `from to`, with outside packages. Nothing may be reported.
#[track_caller]
fn edges(files: &[(&str, &str)]) -> Vec<String> {
    let run = Repo::new(files).run(&["graph", "--external"]).exits(0);
    assert_eq!(run.stderr, "");
    run.stdout.lines().map(|line| line.replace('\t', " ")).collect()
}

#[test]
fn import_cases_are_exact() {
    support::assert_import_cases("python");
}

#[test]
fn roots_come_from_each_kind_of_manifest() {
    for manifest in [
        ("pyproject.toml", "[tool.setuptools.packages.find]\nwhere = ['a/b']"),
        ("pyproject.toml", "[tool.poetry]\npackages = [{include = 'shop', from = 'a/b'}]"),
        ("pyproject.toml", "[tool.hatch.build.targets.wheel]\npackages = ['a/b/shop']"),
        ("setup.cfg", "[options]\npackage_dir =\n    =a/b\n"),
        ("setup.py", "setup(package_dir={'': 'a/b'})"),
        ("setup.py", "setup(package_dir={'shop': 'a/b/shop'})"),
    ] {
        let files = [manifest, ("run.py", "import shop.db"), ("a/b/shop/db.py", "")];
        assert_eq!(edges(&files), ["run.py a/b/shop/db.py"], "{manifest:?}");
    }
}

#[test]
fn packages_are_found_without_a_manifest() {
    let files = [
        ("backend/app/api.py", "from app import db\nimport common"),
        ("backend/app/app.py", ""),
        ("backend/app/db.py", "import app.api"),
        ("libs/common/__init__.py", ""),
    ];
    let want = [
        "backend/app/api.py backend/app/db.py",
        "backend/app/api.py libs/common/__init__.py",
        "backend/app/db.py backend/app/api.py",
    ];
    assert_eq!(edges(&files), want);
}

#[test]
fn each_service_imports_its_own_package() {
    let mut files = vec![("a/pyproject.toml", ""), ("a/app/__init__.py", ""), ("a/app/db.py", "import app")];
    files.extend([("b/pyproject.toml", ""), ("b/app/__init__.py", ""), ("b/app/api.py", "import app")]);
    assert_eq!(edges(&files), ["a/app/db.py a/app/__init__.py", "b/app/api.py b/app/__init__.py"]);
    files.push(("b/run.py", "import app.db"));
    Repo::new(&files).run(&["graph"]).says("`b/app/db.py`");
}

#[test]
fn a_script_imports_its_siblings_unless_the_name_is_required() {
    let files = [
        ("requirements.txt", "Redis>=5  # cache\n"),
        ("src/mail/send.py", "import helper, redis"),
        ("src/mail/helper.py", ""),
        ("src/mail/redis.py", ""),
        ("tools/yaml.py", "import yaml"),
    ];
    let want = ["src/mail/send.py ext:redis", "src/mail/send.py src/mail/helper.py", "tools/yaml.py ext:yaml"];
    assert_eq!(edges(&files), want);
}

#[test]
fn a_package_that_is_run_from_inside_is_a_root() {
    let mut files = vec![("app/__init__.py", ""), ("app/models.py", ""), ("app/api/views.py", "import models")];
    assert_eq!(edges(&files), ["app/api/views.py ext:models"]);
    files.push(("app/main.py", ""));
    assert_eq!(edges(&files), ["app/api/views.py app/models.py"]);
}

#[test]
fn a_folder_named_like_a_library_is_not_that_library() {
    let files = [
        ("alembic/env.py", "from alembic import context"),
        ("docker/build.py", "import docker"),
        ("examples/flask/hello.py", "from flask import Flask\nimport flask.json"),
    ];
    let want = ["alembic/env.py ext:alembic", "docker/build.py ext:docker", "examples/flask/hello.py ext:flask"];
    assert_eq!(edges(&files), want);
}

#[test]
fn a_required_distribution_may_share_a_namespace() {
    let mut files = vec![("src/acme/billing/__init__.py", "import acme.auth.tokens\nfrom acme import auth")];
    Repo::new(&files).run(&["graph"]).says("`src/acme/auth/tokens.py`").says("`src/acme/auth.py`");
    files.push(("pyproject.toml", "[project]\ndependencies = ['acme-auth>=1']"));
    assert_eq!(edges(&files), ["src/acme/billing/__init__.py ext:acme"]);
    files.push(("run.py", "import acme.billing.gone"));
    Repo::new(&files).run(&["graph"]).says("`src/acme/billing/gone.py`");
}

#[test]
fn a_namespace_of_the_old_kind_spans_projects() {
    let extend = "__path__ = extend_path(__path__, __name__)";
    let files = [
        ("a/setup.cfg", ""),
        ("a/acme/__init__.py", extend),
        ("a/acme/one.py", "from acme import two"),
        ("b/setup.cfg", ""),
        ("b/acme/__init__.py", extend),
        ("b/acme/two.py", "import acme.one"),
    ];
    assert_eq!(edges(&files), ["a/acme/one.py b/acme/two.py", "b/acme/two.py a/acme/one.py"]);
}

#[test]
fn compiled_and_made_up_modules_are_not_missing() {
    let files = [
        ("shop/__init__.py", "from ._fast import add\nimport shop.six.moves.queue"),
        ("shop/_fast.pyx", ""),
        ("shop/six/__init__.py", "sys.modules[__name__ + '.moves'] = moves"),
    ];
    assert_eq!(edges(&files), ["shop/__init__.py shop/_fast.pyx", "shop/__init__.py shop/six/__init__.py"]);
}

#[test]
fn an_absent_module_is_judged_by_its_path() {
    let repo = Repo::new(&[
        (".gitignore", "shop/gen/\nlocal_settings.py\n"),
        ("archdoc.yaml", "rules: [{name: apart, in: shop, must_not_import: [shop/gen, local_settings.py]}]"),
        ("shop/__init__.py", "from .gen import models\nimport local_settings\nimport shop.gone\nfrom ... import far"),
    ]);
    let findings = repo.findings("rules");
    let mut found: Vec<_> =
        findings.iter().map(|finding| format!("{} {}", finding["line"], finding["severity"])).collect();
    found.sort();
    assert_eq!(found, ["1 \"error\"", "2 \"error\"", "3 \"warning\"", "4 \"warning\""]);
}

#[test]
fn only_modules_that_reach_outside_are_io() {
    let repo = Repo::new(&[
        ("archdoc.yaml", "rules: [{name: pure, must_not_import: 'ext:io', type_only: allow}]"),
        ("pure.py", "import urllib.parse, io, sys\nfrom pathlib import PurePath\nif TYPE_CHECKING:\n import socket"),
        ("stub.pyi", "import socket"),
        ("outside.py", "from urllib import request\nfrom os import environ\nimport subprocess"),
    ]);
    let paths: Vec<_> = repo.findings("rules").iter().map(|finding| finding["path"].clone()).collect();
    assert_eq!(paths, ["outside.py"; 3]);
}

#[test]
fn test_code_is_read_only_if_production_code_imports_it() {
    let files = [
        ("shop/test/client.py", "import shop.tests.data"),
        ("shop/tests/data.py", "import os"),
        ("shop/tests/other.py", "import re"),
        ("shop/a_test.py", "import re"),
        ("conftest.py", "import re"),
    ];
    assert_eq!(edges(&files), ["shop/test/client.py shop/tests/data.py", "shop/tests/data.py ext:os"]);
}

#[test]
fn a_file_whose_imports_may_be_lost_is_an_error() {
    for (path, text, cause) in [
        ("a.py", "import a\n<<<<<<< HEAD\nimport b\n=======\n>>>>>>> x\n", "merge-conflict"),
        ("a.py", "import a\nx = '''\nimport b\n", "syntax error"),
        ("a.py", "import a\nfrom my-package import b\n", "syntax error"),
        ("a.py", "\n\0i\0m\0p\0o\0r\0t\0 \0a", "syntax error"),
        ("a.py", &format!("from {}b import c", "b.".repeat(1000)), "longer than"),
        ("a.py", &format!("#{}\nimport b", " ".repeat(16 << 20)), "16 MiB"),
        ("pyproject.toml", "\n[project", "TOML"),
    ] {
        Repo::new(&[("b.py", ""), (path, text)]).run(&["graph"]).exits(1).says(path).says(cause);
    }
    assert_eq!(edges(&[("a.py", "import os\nprint 'late'\n")]), ["a.py ext:os"]);
}

#[test]
fn deep_code_is_read_or_refused() {
    for chain in ["-", "a+", "("] {
        let code = |length| {
            format!("x = {}a{}\nimport os\n", chain.repeat(length), ")".repeat(length * usize::from(chain == "(")))
        };
        assert_eq!(edges(&[("a.py", &code(20_000))]), ["a.py ext:os"]);
        Repo::new(&[("a.py", &code(300_000))]).run(&["graph"]).exits(1).says("nested");
    }
}

#[test]
fn the_page_takes_the_docstring_or_the_description() {
    let repo = Repo::new(&[
        ("archdoc.yaml", "title: Shop"),
        ("pyproject.toml", "[project]\nname = 'My.Shop'\ndescription = 'Sells things.'"),
        ("my_shop/__init__.py", ""),
        ("my_shop/cart/__init__.py", "# Copyright\n'''Holds the lines.'''"),
    ]);
    repo.ok(&["generate"]);
    let page = repo.read("docs/architecture.md");
    assert!(page.contains("Sells things.") && page.contains("Holds the lines."), "{page}");
}
