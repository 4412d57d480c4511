"""`smallptcl compare`, on files that are written here as other programs would write them."""
import math
import random
import struct
import zlib

import pytest

WIDTH, HEIGHT = 96, 64
EXACT = {"scene": "cornell", "size": "96x64", "spp": "64", "seed": "1", "math": "exact",
         "tracer-version": "1", "digest": "00000000000000aa"}


def truth(x, y):
    return 0.1 + 0.3 * x / WIDTH + 0.2 * y / HEIGHT


def picture(pixel=truth):
    """Rows of grey values, from the top."""
    return [[pixel(x, y) for x in range(WIDTH)] for y in range(HEIGHT)]


def noisy(seed, noise=0.05, gain=lambda x, y: 1):
    draw = random.Random(seed)
    return picture(lambda x, y: gain(x, y) * truth(x, y) * draw.gammavariate(noise**-2, noise**2))


def sparse(seed, sample=8):
    """One sample a pixel: mostly black, and unbiased."""
    draw = random.Random(seed)
    return picture(lambda x, y: sample * (draw.random() < truth(x, y) / sample))


def level(value, white=255):
    return int(min(value, 1) ** (1 / 2.2) * white + 0.5)


def pfm(rows, order="<"):
    header = f"PF\n{len(rows[0])} {len(rows)}\n{-1.0 if order == '<' else 1.0}\n"
    return header.encode() + b"".join(
        struct.pack(order + "f", value) * 3 for row in reversed(rows) for value in row)


def text_ppm(rows):
    levels = "".join(f"{level(value)} " * 3 for row in rows for value in row)
    return f"P3\n{WIDTH} {HEIGHT}\n255\n{levels}".encode()


def srgb_level(value, white):
    bent = 12.92 * value if value < 0.0031308 else 1.055 * min(value, 1) ** (1 / 2.4) - 0.055
    return int(bent * white + 0.5)


def linear_level(value, white):
    return int(min(value, 1) * white + 0.5)


def gamma_chunk(gamma):
    return b"gAMA" + struct.pack(">I", round(100_000 / gamma))


def png(rows, bits=8, notes=None, level=level, tags=()):
    """Grey with alpha."""
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
    white = 2**bits - 1
    layout = ">BB" if bits == 8 else ">HH"
    data = b"".join(b"\0" + b"".join(struct.pack(layout, level(value, white), white)
                                     for value in row) for row in rows)
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, [
        b"IHDR" + struct.pack(">IIBBBBB", WIDTH, HEIGHT, bits, 4, 0, 0, 0), *tags,
        *(f"tEXt{key}\0{text}".encode() for key, text in (notes or {}).items()),
        b"IDAT" + zlib.compress(data), b"IEND"]))


def exr(rows, notes=None, variance=None, kind="f", names="BGR", bottom_first=False, tile=None):
    """Uncompressed, in floats ("f") or halves ("e"), as lines or as square tiles."""
    planes = {name: rows for name in names}
    if variance is not None:
        planes |= {f"variance.{name}": picture(variance) for name in "BGR"}
    window = struct.pack("<4i", 0, 0, WIDTH - 1, HEIGHT - 1)
    channel = struct.pack("<x4i", 2 if kind == "f" else 1, 0, 1, 1)
    attributes = [
        ("channels", "chlist", b"".join(name.encode() + channel for name in planes) + b"\0"),
        ("compression", "compression", b"\0"),
        ("dataWindow", "box2i", window), ("displayWindow", "box2i", window),
        ("lineOrder", "lineOrder", bytes([bottom_first])),
        ("pixelAspectRatio", "float", struct.pack("<f", 1)),
        ("screenWindowCenter", "v2f", bytes(8)),
        ("screenWindowWidth", "float", struct.pack("<f", 1)),
        *([("tiles", "tiledesc", struct.pack("<IIB", tile, tile, 0))] if tile else []),
        *((key, "string", text.encode()) for key, text in (notes or {}).items())]
    header = b"v/1\1" + struct.pack("<I", 0x202 if tile else 2) + b"".join(
        f"{name}\0{type_}\0".encode() + struct.pack("<I", len(value)) + value
        for name, type_, value in attributes) + b"\0"

    def block(left, top, width, height):
        data = b"".join(struct.pack("<" + kind, value) for y in range(HEIGHT)[top:top + height]
                        for plane in planes.values() for value in plane[y][left:left + width])
        place = [left // tile, top // tile, 0, 0] if tile else [top]
        return struct.pack(f"<{len(place) + 1}i", *place, len(data)) + data
    width, height = (tile, tile) if tile else (WIDTH, 1)
    blocks = [block(x, y, width, height)
              for y in range(0, HEIGHT, height) for x in range(0, WIDTH, width)]
    offsets, body = [0] * len(blocks), b""
    for index in sorted(range(len(blocks)), reverse=bottom_first):
        offsets[index] = len(header) + 8 * len(blocks) + len(body)
        body += blocks[index]
    return header + struct.pack(f"<{len(blocks)}Q", *offsets) + body


@pytest.fixture
def compare(smallptcl, tmp_path):
    """Compares two files' bytes, asserts the status, and returns all that was printed."""
    def run(first, second, *options, status=0):
        (tmp_path / "a").write_bytes(first)
        (tmp_path / "b").write_bytes(second)
        result = smallptcl("compare", "a", "b", *options, status=status)
        return result.stdout + result.stderr
    return run


@pytest.mark.parametrize("write", [
    lambda rows: pfm(rows, ">"), exr, lambda rows: exr(rows, kind="e", names="ABGR"),
    lambda rows: exr(rows, names="Y"), lambda rows: exr(rows, bottom_first=True),
    lambda rows: exr(rows, {"type": "tiledimage"}, kind="e", tile=40)])
def test_linear_formats_give_the_same_bits(compare, write):
    rows = picture(lambda x, y: (x + 7 * y) / 256)
    assert "the same bits" in compare(pfm(rows), write(rows), "--bitwise")


@pytest.mark.parametrize("write", [text_ppm, png, lambda rows: png(rows, bits=16)])
def test_display_formats_show_the_linear_picture(compare, write):
    rows = noisy(1)
    assert "nothing can be concluded above white" in compare(pfm(rows), write(rows))
    compare(pfm(rows), write(rows), "--bitwise", status=1)
    compare(pfm(picture()), write(rows))
    compare(pfm(picture()), write(noisy(1, gain=lambda x, y: 1.03)), status=1)


def test_other_noise_is_the_same_picture_but_not_the_same_bits(compare):
    assert "same picture with other noise" in compare(pfm(noisy(1)), pfm(noisy(2)))
    assert "different bits" in compare(pfm(noisy(1)), pfm(noisy(2)), "--bitwise", status=1)


def test_noise_shared_among_neighbours_is_no_bias(compare):
    for seed in range(4):
        rows = noisy(seed, noise=0.3)
        blurred = picture(lambda x, y: truth(x, y) * sum(
            rows[y - j][x - i] / truth((x - i) % WIDTH, (y - j) % HEIGHT)
            for i in range(3) for j in range(3)) / 9)
        compare(pfm(picture()), pfm(blurred))


def test_a_bias_is_located_and_mapped(compare, tmp_path):
    darker = noisy(2, gain=lambda x, y: 0.5 if 40 <= x < 48 and 16 <= y < 24 else 1)
    text = compare(pfm(noisy(1)), pfm(darker), "--diff", "map.ppm", status=1)
    assert "8x8 area at (40, 16)" in text
    blue = (tmp_path / "map.ppm").read_bytes()[-3 * WIDTH * HEIGHT:][2::3]
    assert {(index % WIDTH // 8, index // WIDTH // 8)
            for index, value in enumerate(blue) if value > 200} == {(5, 2)}


def test_a_mirrored_picture_differs(compare):
    compare(pfm(noisy(1)), pfm([row[::-1] for row in noisy(2)]), status=1)


def test_stored_variance_reveals_fine_detail(compare):
    def variance(x, y):
        return (0.05 * truth(x, y))**2
    striped = noisy(2, gain=lambda x, y: 1.3 if (x + y) % 2 else 0.7)
    compare(exr(noisy(1), variance=variance), exr(noisy(2), variance=variance))
    assert "beyond their noise" in compare(
        exr(noisy(1), variance=variance), exr(striped, variance=variance), status=1)


@pytest.mark.parametrize("brighter", [lambda x, y: (x + y) % 2, lambda x, y: x % 4 < 2])
def test_a_fine_pattern_is_not_noise(compare, brighter):
    patterned = noisy(2, gain=lambda x, y: 1.3 if brighter(x, y) else 0.7)
    compare(pfm(noisy(1)), pfm(patterned), status=1)


def square(x, y):
    return 0 if 42 <= x < 46 and 22 <= y < 26 else 1


@pytest.mark.parametrize("write", [pfm, png])
@pytest.mark.parametrize("noise", [1e-6, 0.05, 0.5])
def test_damage_to_an_otherwise_identical_image_is_located(compare, write, noise):
    text = compare(write(noisy(1, noise)), write(noisy(1, noise, square)), status=1)
    assert "4x4 area at (42, 22)" in text or "8x8 area at (40, " in text


def test_damage_shows_through_other_noise(compare):
    compare(pfm(noisy(1)), pfm(noisy(2, gain=square)), status=1)
    compare(pfm(noisy(1)), pfm(noisy(2, gain=lambda x, y: 0.5 if x == 50 else 1)), status=1)


def test_gaps_among_sparse_samples_are_no_damage(smallptcl):
    for seed in (0, 2):
        smallptcl("--device", "host", "--spp", 4, "--seed", seed, "-o", f"{seed}.pfm")
    smallptcl("compare", "0.pfm", "2.pfm")


@pytest.mark.parametrize("scene", ["glass", "sky"])
def test_a_caustic_that_few_samples_miss_is_no_damage(smallptcl, scene):
    for spp in (2, 64):
        smallptcl(scene, "--device", "host", "--size", "256x192", "--spp", spp, "--seed", spp,
                  "-o", f"{spp}.pfm")
    smallptcl("compare", "2.pfm", "64.pfm")


def test_a_lone_pixel_is_judged_by_the_noise_round_it(compare):
    def changed(gain):
        return noisy(1, gain=lambda x, y: gain if (x, y) == (9, 7) else 1)
    assert "all but 1 scattered" in compare(pfm(noisy(1)), pfm(changed(1.05)))
    for gain in (0, 10):
        assert "the pixel at (9, 7)" in compare(pfm(noisy(1)), pfm(changed(gain)), status=3)
    assert "were changed" in compare(exr(noisy(1), EXACT), exr(changed(1.05), EXACT), status=1)


PROFILE = b"iCCPsome\0\0" + zlib.compress(bytes(128))


@pytest.mark.parametrize("bits", [8, 16])
@pytest.mark.parametrize("encode, tags", [
    (srgb_level, [b"sRGB\0"]), (srgb_level, [gamma_chunk(2.2), b"sRGB\0"]),
    (srgb_level, [b"cICP\1\x0d\0\1", gamma_chunk(1)]), (linear_level, [gamma_chunk(1)]),
    (linear_level, [b"sRGB\0", b"cICP\1\x08\0\1"]), (linear_level, [PROFILE, gamma_chunk(1)]),
])
def test_a_png_is_read_by_the_curve_that_it_names(compare, encode, tags, bits):
    def dim(seed, gain=1):
        return noisy(seed, gain=lambda x, y: gain / 5)
    tagged = png(dim(1), bits, EXACT, encode, tags)
    assert "changed" not in compare(png(dim(1), notes=EXACT), tagged)
    compare(pfm(dim(1)), tagged)
    compare(pfm(dim(2)), tagged)
    compare(pfm(dim(2, gain=1.1)), tagged, status=1)


def test_a_png_without_a_curve_has_ours(compare):
    compare(png(noisy(1)), png(noisy(1), tags=[gamma_chunk(2.2)]), "--bitwise")


def test_a_curve_that_is_not_understood_proves_no_difference(compare):
    other = png(noisy(1), level=linear_level, tags=[PROFILE])
    assert "colour profile" in compare(pfm(noisy(1)), other, status=3)
    assert "gAMA" in compare(other, png(noisy(1), tags=[b"gAMA" + bytes(4)]), status=2)


def test_without_power_nothing_is_concluded(compare):
    assert "too noisy" in compare(pfm(picture()), pfm(sparse(1, sample=200)), status=3)
    assert "too small" in compare(pfm([[1.0]]), pfm([[1.01]]), status=3)
    compare(pfm(picture()), pfm(picture(lambda x, y: 0)), status=1)


def test_clamped_noise_is_not_taken_for_bias(compare):
    assert "clamping" in compare(pfm(picture()), png(sparse(1)), status=3)
    compare(png(sparse(1, sample=2)), png(sparse(2, sample=2)))
    compare(png(sparse(1, sample=1)), png([row[::-1] for row in sparse(2, sample=1)]), status=1)


def test_non_finite_pixels(compare):
    first, second = noisy(1), noisy(2)
    second[3][4] = math.nan
    assert "1 pixels are NaN" in compare(pfm(first), pfm(second), status=1)
    first[3][4] = math.inf
    assert "left out" in compare(pfm(first), pfm(second))


def test_exact_renders_of_one_recipe_must_have_the_same_bits(compare):
    rows = noisy(1)
    other_digest = EXACT | {"digest": "00000000000000ab"}
    compare(exr(rows, EXACT), png(rows, notes=EXACT), "--bitwise")
    assert "two exact renders" in compare(png(rows, notes=EXACT), png(rows, notes=other_digest),
                                          status=1)
    for change in [{"seed": "2"}, {"math": "fast"}]:
        compare(exr(rows, EXACT), exr(noisy(2), other_digest | change))
    assert "tracer versions differ" in compare(
        exr(rows, EXACT), exr(noisy(2), other_digest | {"tracer-version": "2"}))
    assert "changed after" in compare(exr(rows, EXACT), exr(noisy(2), EXACT), "--bitwise", status=1)


def test_notes_cannot_steer_the_terminal(compare):
    data = exr(picture(), {"device": "\x1b[2J\nthe same bits"})
    assert "\\x1b[2J\\x0athe same bits" in compare(data, data)


def test_bad_input(compare, smallptcl, tmp_path):
    data = pfm(picture())
    assert "96x64 and 1x1" in compare(data, pfm([[1.0]]), status=2)
    assert "b: the file ends" in compare(data, data[:-1], status=2)
    assert "damaged" in compare(data, exr(picture(), {"type": "tiledimage"}), status=2)
    assert "cannot write" in compare(data, data, "--diff", "absent/map.png", status=2)
    (tmp_path / "b.pfm").write_bytes(data)
    smallptcl("compare", "a", "b.pfm", "--diff", "./b.pfm", status=2)
    assert (tmp_path / "b.pfm").read_bytes() == data
    smallptcl("compare", "a", status=2)


def test_the_programs_own_renders(smallptcl, tmp_path):
    for name, spp, seed in [("a", 64, 1), ("again", 64, 1), ("b", 16, 2)]:
        smallptcl("--device", "host", "--size", "96x72", "--spp", spp, "--seed", seed,
                  "-o", f"{name}.exr", "-o", f"{name}.png")
    smallptcl("sky", "--device", "host", "--size", "96x72", "--spp", 64, "-o", "sky.png")
    assert "digests are equal" in smallptcl("compare", "a.exr", "again.png", "--bitwise").stdout
    assert gamma_chunk(2.2) in (tmp_path / "a.png").read_bytes().split(b"IDAT")[0]
    other_noise = smallptcl("compare", "a.exr", "b.exr").stdout
    assert "other noise" in other_noise and "estimated" not in other_noise
    smallptcl("compare", "a.png", "sky.png", status=1)
