"""The man page and the completion, against what --help says."""
import os
import re
import subprocess

import pytest

from conftest import PROGRAM


def options_by_command(smallptcl):
    commands = re.findall(r"^  ([a-z]+) ", smallptcl("--help").stdout.split("Commands")[1], re.M)
    assert {"verify", "fuzz", "merge"} < set(commands)
    helps = {name: smallptcl(*name.split(), "--help").stdout for name in ["", *commands]}
    return {name: set(re.findall(r"^ +(?:-\w, *)?(--[a-z-]+)", text, re.M))
            for name, text in helps.items()}


@pytest.fixture
def complete(smallptcl, tmp_path):
    """complete(text) is what Bash offers when that follows the program's name."""
    (tmp_path / "script").write_text(smallptcl("generate", "bash").stdout)

    def offer(text):
        script = ('source ./script; COMP_LINE="$0 $1" COMP_POINT=9999; '
                  '_smallptcl; printf "%s\\n" "${COMPREPLY[@]}"')
        done = subprocess.run(["bash", "-c", script, PROGRAM.name, text], cwd=tmp_path, text=True,
                              capture_output=True, check=True,
                              env={**os.environ, "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"})
        assert done.stderr == ""
        return set(done.stdout.splitlines()) - {""}
    return offer


def test_the_man_page_has_every_option_under_its_command(smallptcl):
    page = subprocess.run("groff -man -ww -Tascii -P-cbou".split(), text=True, capture_output=True,
                          input=smallptcl("generate", "man").stdout, check=True)
    assert page.stderr == "" and "smallptcl merge [options] FILE... -o FILE" in page.stdout
    _, *parts = re.split(r"^   smallptcl ?(\w*)\n", page.stdout, flags=re.M)
    shown = {name: set(re.findall(r"^ {5,7}(?:-\w, )?(--[a-z-]+)", text, re.M))
             for name, text in zip(parts[::2], parts[1::2])}
    common = {"--help", "--version"}
    assert {name: options | common for name, options in shown.items()} == options_by_command(
        smallptcl)


def test_every_option_is_completed(smallptcl, complete):
    for command, options in options_by_command(smallptcl).items():
        assert complete(f"{command} --".lstrip()) == options


@pytest.mark.parametrize("typed, offered", [
    ("ve", {"verify"}),
    ("g", {"generate", "glass", "grotto", "good scene.toml"}),
    ("--spp 4 g", {"glass", "grotto", "good scene.toml"}),
    ("--math ", {"exact", "fast"}),
    ("--math=f", {"fast"}),
    ("--spp ", set()),
    ("verify  --effort  h", {"high"}),
    ("verify --full v", set()),
    ("verify --filter probe/boo", {"probe/bool"}),
    ("diagnose tracer/inline=al", {"always"}),
    ("diagnose 'tracer/inline=al", {"tracer/inline=always"}),
    (r"diagnose tracer/inline\=al", {"tracer/inline=always"}),
    (r"glass\ c", set()),
    ("'my s", set()),
    ("--device ", {"all", "host"}),
    ("verify --device ", {"all"}),
    ("diagnose --witness u", {"unoptimised"}),
    ("generate ", {"man", "bash"}),
    ("'$(touch${IFS}ran)", set()),
])
def test_values_are_completed(complete, tmp_path, typed, offered):
    (tmp_path / "good scene.toml").touch()
    assert {word for word in complete(typed) if "+" not in word} == offered
    assert not (tmp_path / "ran").exists()
