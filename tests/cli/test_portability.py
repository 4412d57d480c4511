"""Our kernels on a driver that refuses what OpenCL C leaves to the implementation."""
import json
import re

import pytest

from conftest import ROOT


@pytest.fixture
def strictly(smallptcl, driver, layer, tmp_path):
    """strictly(cases) is those cases' verdicts under tests/layer/strict_layer.cpp."""
    def verdicts(cases, *more):
        filters = [word for case in cases for word in ("--filter", case)]
        smallptcl("verify", *filters, *more, "--json", "out.json", driver=driver("pocl"),
                  env={"OPENCL_LAYERS": layer("strict_layer")}, status=None)
        report = json.loads((tmp_path / "out.json").read_text())
        return {case["name"]: case["verdict"] for case in report["cases"]}
    return verdicts


@pytest.mark.parametrize("variant", [
    "loop=lanes4+vec=struct+materials=masked",
    "loop=lanes8+vec=struct+materials=masked",
    "loop=lanes16+vec=struct+materials=masked",
    "storage=image+std=1.1",
    "storage=image+build=linked",
])
def test_the_tracer_needs_only_what_is_promised(smallptcl, driver, layer, variant):
    job = ("--size", "16x12", "--spp", 2, "-o", "out.png")
    strict = smallptcl(*job, "--variant", f"baseline+{variant}", driver=driver("pocl"),
                       env={"OPENCL_LAYERS": layer("strict_layer"), "SMALLPTCL_CACHE": "off"})
    assert strict.field("digest") == smallptcl(*job, "--device", "host").field("digest")


def test_the_probes_need_only_what_is_promised(smallptcl, strictly):
    listed = smallptcl("verify", "--list", "--full").stdout.split()
    # The first member stands for its family.
    cases = {next(name for name in sorted(listed) if f"{name}-".startswith(f"probe/{path.stem}-"))
             for path in (ROOT / "probes").rglob("*.cl")
             if re.search(r"\bas_\w+\(|sampler_t", path.read_text())}
    verdicts = strictly(cases)
    assert verdicts["probe/image-read"] == "pass"
    assert len(verdicts) == len(cases) and "build-error" not in verdicts.values()


def test_the_layer_refuses_each_liberty(strictly, tmp_path):
    sampler = "sampler_t {} = CLK_NORMALIZED_COORDS_{} | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;"
    pixels, fractions = sampler.format("pixels", "FALSE"), sampler.format("fractions", "TRUE")
    read = "read_imagef(picture, {}, (float2)(0.5f)).x".format
    kernels = {
        "none": ("", f"const {pixels} *out = as_float(as_int({read('pixels')}));"),
        "helper": (f"float get(image2d_t picture) {{ const {pixels} return {read('pixels')}; }}",
                   "*out = get(picture);"),
        "mixed": (f"constant {pixels} constant {fractions}",
                  f"*out = {read('pixels')} * {read('fractions')};"),
        "counts": ("", "*out = as_float(as_short2(1.0f));"),
    }
    (tmp_path / "probes").mkdir()
    for name, (before, body) in kernels.items():
        (tmp_path / f"probes/liberty-{name}.cl").write_text(
            "// @rule The result is one.\n// @image picture 1x1 rgba32f float 1*4\n"
            "// @launch probe(out, picture) global 1 local 1\n// @expect out float 1\n"
            f"{before}\nkernel void probe(global float* out, image2d_t picture) {{ {body} }}\n")
    assert strictly(["*liberty-*"], "--probes", "probes") == {
        f"probe/liberty-{name}": "pass" if name == "none" else "build-error" for name in kernels}
