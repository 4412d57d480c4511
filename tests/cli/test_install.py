"""The installed program, away from the checkout."""
import shutil
import subprocess

import pytest
from conftest import PROGRAM, ROOT, Result


def run(*command, folder=None):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return Result(done.returncode, done.stdout, done.stderr)


def test_the_installed_program_renders_and_verifies_from_any_folder(tmp_path, driver):
    if not (PROGRAM.parent / "cmake_install.cmake").exists():
        pytest.skip("the program is not in its build folder")
    # Installing a named component leaves install_manifest.txt, the record of a real install, alone.
    run("cmake", "--install", PROGRAM.parent, "--component", "Unspecified",
        "--prefix", tmp_path / "first")
    prefix = (tmp_path / "first").rename(tmp_path / "moved to été")
    program, data = prefix / "bin/smallptcl", prefix / "share/smallptcl"
    pocl = ["--icd", driver("pocl").library]

    render = run(program, data / "scenes/cornell.toml", "--size", "64x48", "--spp", "256",
                 "-o", "out.exr", *pocl, folder=tmp_path)
    assert f"cornell {render.field('digest')}\n" in (data / "references/digests.txt").read_text()
    run(program, "compare", "--bitwise", tmp_path / "out.exr", data / "references/cornell.exr")
    assert "1 pass" in run(program, "verify", "--filter", "probe/bool", *pocl, folder="/").stdout
    for what, path in {"man": "man/man1/smallptcl.1",
                       "bash": "bash-completion/completions/smallptcl"}.items():
        assert (prefix / "share" / path).read_text() == run(program, "generate", what).stdout
    for page in ["LICENSE", "docs/install.md"]:
        assert (prefix / "share/doc/smallptcl" / page).read_text() == (ROOT / page).read_text()


@pytest.mark.skipif(not shutil.which("git"), reason="git is missing")
def test_the_version_follows_the_commit(tmp_path):
    stamp = tmp_path / "version.inc"

    def version(root):
        run("cmake", f"-DROOT={root}", "-DVERSION=1.2.3", f"-DOUTPUT={stamp}",
            "-P", ROOT / "cmake/commit.cmake")
        return stamp.read_text().strip('"\n')

    def git(*words):
        return run("git", "-c", "user.name=test", "-c", "user.email=test", *words, folder=tmp_path)

    assert version(tmp_path) == "1.2.3"
    (tmp_path / "source").write_text("first")
    git("init")
    git("add", "source")
    git("commit", "--no-gpg-sign", "-m", "First")
    commit = git("rev-parse", "HEAD").stdout[:10]
    assert version(tmp_path) == f"1.2.3+g{commit}"
    written = stamp.stat().st_mtime_ns
    version(tmp_path)
    assert stamp.stat().st_mtime_ns == written
    (tmp_path / "source").write_text("second")
    assert version(tmp_path) == f"1.2.3+g{commit}-dirty"
    (tmp_path / "unpacked").mkdir()
    assert version(tmp_path / "unpacked") == "1.2.3"
