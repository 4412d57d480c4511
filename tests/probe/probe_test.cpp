#include "probe/probe.hpp"

#include <bit>
#include <cmath>
#include <random>

#include "probe/family.hpp"
#include "probe/library.hpp"
#include "support/catch.hpp"
#include "util/embedded.hpp"
#include "util/error.hpp"
#include "util/text.hpp"

namespace smallptcl {
namespace {

using namespace std::string_literals;

const std::string kernel = "kernel void probe(global uint* out) {}\n";
const std::string launch = "// @launch probe(out) global 1\n";
const std::string expect = "// @expect out uint 1\n";

Probe parsed(const std::string& directives) {
  return parse_probe(directives + "\n" + launch + kernel, "mine.cl");
}

std::string bytes_of(const std::string& values) {
  return parsed(expect + "// @buffer in " + values).memory[0].bytes;
}

Expected expectation(const std::string& value, const std::string& buffers = "") {
  return parsed(buffers + "\n// @expect out " + value).memory.back().expected.at(0);
}

std::uint32_t bits(float value) { return std::bit_cast<std::uint32_t>(value); }

std::string refusal(const std::string& text) {
  try {
    parse_probe(text, "mine.cl");
  } catch (const Error& error) {
    CHECK(error.status() == ExitStatus::bad_input);
    return error.what();
  }
  return "accepted";
}

std::vector<EmbeddedFile> built_in_probes() {
  std::vector<EmbeddedFile> files;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path.starts_with("probes/") && file.path.ends_with(".cl")) files.push_back(file);
  }
  return files;
}

void check_same(const Probe& first, const Probe& second) {
  CHECK(first.rule == second.rule);
  CHECK(first.needs == second.needs);
  CHECK(first.out_of_order == second.out_of_order);
  CHECK(first.memory == second.memory);
  CHECK(first.output == second.output);
  REQUIRE(first.steps.size() == second.steps.size());
  for (std::size_t i = 0; i < first.steps.size(); ++i) {
    ProbeStep ours = first.steps[i];
    ProbeStep theirs = second.steps[i];
    theirs.line = ours.line;
    CHECK((ours.fields() == theirs.fields()));
  }
  REQUIRE(first.programs.size() == second.programs.size());
  for (std::size_t i = 0; i < first.programs.size(); ++i) {
    const ProgramSource& ours = first.programs[i];
    const ProgramSource& theirs = second.programs[i];
    CHECK(ours.options == theirs.options);
    CHECK(std::tie(ours.reload, ours.spirv, ours.least_c) ==
          std::tie(theirs.reload, theirs.spirv, theirs.least_c));
    REQUIRE(ours.units.size() == theirs.units.size());
    CHECK(trim(theirs.units.back()).ends_with(trim(ours.units.back())));
  }
}

TEST_CASE("a probe's file becomes launches, arguments and expected values") {
  const Probe probe = parse_probe(R"(// @rule One
// @+ line.
// @options -cl-opt-disable
//@launch go(out, local 64, char 1 int 2, in) global 8x4 local 4x2 offset 0x3
kernel void go(global int* out, local int* scratch, Pair pair, constant int* in) {}
  // @buffer in short 1,
  // @+ -2
// @expect out int ? -1
)",
                                  "mine.cl");
  CHECK(probe.rule == "One line.");
  CHECK(probe.programs.at(0).options == "-cl-opt-disable");
  CHECK(probe.programs[0].units.at(0).starts_with("\n\n\n\nkernel void go("));
  CHECK(probe.memory.at(0).bytes == "\1\0\xfe\xff"s);
  CHECK(probe.memory.at(1).bytes == std::string(8, probe_poison));
  CHECK(probe.memory[1].expected ==
        std::vector{Expected::exactly(4, {ValueType::Kind::signed_integer, 4}, 0xffffffff)});

  using Shape = std::vector<std::uint64_t>;
  using enum ProbeArgument::Kind;
  const ProbeStep& step = probe.steps.at(0);
  CHECK(step.size == Shape{8, 4});
  CHECK(step.local == Shape{4, 2});
  CHECK(step.offset == Shape{0, 3});
  CHECK(step.arguments ==
        std::vector<ProbeArgument>{
            {memory, 1}, {local, 64}, {value, 0, "\1\xa5\xa5\xa5\2\0\0\0"s}, {memory, 0}});
}

TEST_CASE("values are laid out to the bit") {
  CHECK(bytes_of("uchar 7*3 ? 0xFf 1..3") == "\7\7\7\xa5\xff\1\2\3");
  CHECK(bytes_of("char -1..1*2 -128") == "\xff\0\1\xff\0\1\x80"s);
  CHECK(bytes_of("float 1 -0 0.1f +inf") ==
        bytes_of("uint 0x3f800000 0x80000000 0x3dcccccd 0x7f800000"));
  CHECK(bytes_of("double 0.1") == bytes_of("ulong 0x3fb999999999999a"));
  CHECK(bytes_of("ulong 18446744073709551615") == bytes_of("long -1"));
  const std::string drawn = bytes_of("char random(200, -1, 1)");
  CHECK(drawn.find_first_not_of("\xff\0\1"s) == std::string::npos);
  for (const char each : "\xff\0\1"s) CHECK(drawn.find(each) != std::string::npos);
}

TEST_CASE("a limit in ulps accepts the floats within it and no others") {
  const Expected third =
      expectation("float divide(a, b)~2.5", "// @buffer a float -1\n// @buffer b float 3");
  // The nearest float to a third lies a third of an ulp above it.
  CHECK(third.least == bits(-1.0F / 3) - 2);
  CHECK(third.most == bits(-1.0F / 3) + 2);

  const Expected one = expectation("float 1~1");
  CHECK(one.least == bits(1) - 2);  // floats below 1 are twice as dense
  CHECK(one.most == bits(1) + 1);

  const Expected tiny = expectation("float 1e-40~0");
  for (const float legal : {0.0F, -0.0F, 1e-40F}) CHECK(tiny.accepts(bits(legal)));
  CHECK_FALSE(tiny.accepts(bits(2e-38F)));

  const Expected unknown = expectation("float nan");
  CHECK(unknown.accepts(0xffc00001));
  CHECK_FALSE(unknown.accepts(bits(INFINITY)));
  CHECK_FALSE(expectation("float 0").accepts(bits(-0.0F)));
}

TEST_CASE("the host's functions are right at the edges of their types") {
  const std::string buffers =
      "// @buffer a long -9223372036854775808\n// @buffer b long -1\n// @buffer c long -5";
  CHECK(expectation("long mad_sat(a, b, c)", buffers).least == 0x7ffffffffffffffb);
  CHECK(expectation("ulong mad_sat(b, b, b)", buffers).least == 0xffffffffffffffff);
  CHECK(expectation("long add_sat(a, b)", buffers).least == 0x8000000000000000);
  CHECK(expectation("ulong mul_hi(b, b)", buffers).least == 0xfffffffffffffffe);
  CHECK(expectation("long mul_hi(a, c)", buffers).least == 2);
  CHECK(expectation("long rotate(a, b)", buffers).least == 0x4000000000000000);
  CHECK(expectation("char hadd(b, c)", buffers).least == 0xfd);
  CHECK(refusal(buffers + "\n// @expect out long divide(a, b)").find("overflows") !=
        std::string::npos);
}

TEST_CASE("a mistake is refused with its line and cause") {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"// @expcet out uint 1", "'expcet' is no directive"},
      {"int x;  // @expect in uint 1", "a line of its own"},
      {"/* @needs fp64 */", "a line of its own"},
      {"// @needs fp65", "'fp65' is not"},
      {"// @buffer in 1 2", "expected a scalar type"},
      {"// @buffer in uint", "a value is missing"},
      {"// @buffer in uchar 256", "'256' is no uchar"},
      {"// @buffer in uint -1", "'-1' is no uint"},
      {"// @buffer in int 1.5", "'1.5' is no int"},
      {"// @buffer in float 1e60", "'1e60' is no float"},
      {"// @buffer in float 1~2", "only an expected value"},
      {"// @buffer in uint 1*0", "repeats"},
      {"// @buffer in uint 5..1", "upwards"},
      {"// @buffer in ulong ?*4000000000", "at most 64 MiB"},
      {"// @image in 8192x8192 rgba32f", "at most 64 MiB"},
      {"// @image in 2x2 rgb", "'rgb' is no format"},
      {"// @image in 2x2 rgba8 uchar 1", "1 bytes are given for 16"},
      {"// @expect out uint 2", "has its values already"},
      {"// @expect otu uint 2", "no step can change otu"},
      {"// @expect more float sin(out)", "needs a limit in ulps"},
      {"// @expect more float sine(out)~4", "no function 'sine'"},
      {"// @launch prboe(out) global 1", "no kernel 'prboe'"},
      {"// @launch probe(otu) global 1", "is named 'otu'"},
      {"// @launch probe(out, 6) global 1", "needs its type"},
      {"// @launch probe(out, uint 6) global 1", "takes 1 arguments, not 2"},
      {"// @launch probe(ulong 6) global 1", "takes a buffer, not 8 bytes of values"},
      {"// @launch probe(out)", "the size is missing"},
      {"// @launch probe(out) global 0", "from 1 up"},
      {"// @launch probe(out) global 6 local 4", "does not divide"},
      {"// @launch probe(out) global 4x4 local 4", "as many dimensions"},
      {"// @launch probe(out) global 4 program 2", "from 1 to 1"},
      {"// @launch probe(out) global 4 after 1", "needs @queue"},
      {"// @launch probe(out) global 4 lcoal 4", "unexpected 'lcoal'"},
      {"// @fill out offset 4 size 4 with uint 1", "beyond out"},
      {"// @write out with uchar 1", "1 bytes are given for 4"},
      {"// @copy out to out", "do not overlap"},
      {"// @needs opencl-c=two", "'opencl-c=two' is not"},
      {"// @image in 4 array r8", "an array's size"},
      {"// @image in 1x1x4096 r8", "at most 2048"},
      {"// @image in 2 rgba8 over out", "is named 'out'"},
      {"// @launch probe(sampler unnormalised repeat nearest) global 1", "only with normalised"},
      {"// @launch probe(address out) global 1", "only an svm buffer"},
      {"// @write out size 2x2 with uchar 1*4", "has a pitch"},
      {"// @write out size 2x2 pitch 1 with uchar 1*4", "a whole row"},
      {"// @write out size 2x2 pitch 3 with uchar 1*4", "beyond out"},
      {"// @expect more float -1..1", "with one sign"},
      {"// @buffer in uint file(absent.bin)", "there is no file"},
      {"// @event", "no @signal completes it"},
      {"// @signal 1", "no earlier @event"}};
  const std::string sound = expect + launch + kernel;
  for (const auto& [line, cause] : mistakes) {
    const std::string message = refusal(sound + line);
    INFO(line << " gave " << message);
    CHECK(message.starts_with("mine.cl:4: "));
    CHECK(message.find(cause) != std::string::npos);
  }
  CHECK(refusal(sound + "// @buffer in uint 1\n// @+ x").starts_with("mine.cl:5: "));
  CHECK(refusal("/\0/\0"s).find("UTF-16") != std::string::npos);
}

TEST_CASE("arguments are held only to parameters that are plain to read") {
  const auto verdict = [](const std::string& parameters, const std::string& arguments) {
    return refusal(
        fmt::format("{}// @launch go(out, {}) global 1\nkernel void go(global int* out, {});",
                    expect, arguments, parameters));
  };
  CHECK(verdict("float3 point", "float 1 2 3")
            .ends_with("takes 16 bytes of values, not 12 bytes of values"));
  CHECK(verdict("local int* scratch", "out").ends_with("takes local memory, not a buffer"));
  CHECK(verdict("const unsigned long int count", "ulong 1") == "accepted");
  CHECK(verdict("SCENE", "out, out") == "accepted");
  CHECK(verdict("MORE int last);\n#define MORE int first,\nint f(", "int 1, int 2") == "accepted");
  CHECK(verdict("SPACE float* rows", "out") == "accepted");
  CHECK(verdict("int count /* , or not */", "int 1") == "accepted");
}

TEST_CASE("a probe that would pass if nothing ran is refused") {
  for (const char* directives :
       {"// @buffer out uint 1\n", "// @expect out uint ?*4\n",
        "// @buffer out uint 1\n// @expect out uint 1\n", "// @expect out uint 0xa5a5a5a5\n"}) {
    std::string text = directives;
    CHECK(refusal(text.append(launch).append(kernel)).find("expects nothing") != std::string::npos);
  }
  CHECK(refusal(expect + kernel).find("runs nothing") != std::string::npos);
}

TEST_CASE("what a device lacks makes a probe unsupported, unless it is mandatory") {
  DeviceInfo device{.extensions = {"cl_khr_fp16"},
                    .c_versions = {"1.2"},
                    .max_allocation = 1 << 20,
                    .constant_memory = 1024,
                    .argument_bytes = 256,
                    .full_profile = false,
                    .inf_nan = false};
  const auto lack = [&](const std::string& more) {
    return lacking_for(parsed(expect + more), device);
  };
  CHECK_FALSE(lack("// @needs cl_khr_fp16\n// @options -cl-std=CL1.2"));
  CHECK_FALSE(lack("float x();"));
  for (const char* need :
       {"// @needs fp64", "// @needs cl_khr_int64_base_atomics", "// @image in 1x1 rgba8",
        "// @queue out-of-order", "// @buffer in float nan", "// @options -cl-std=CL2.0",
        "// @buffer in uint ?*1000000", "// @needs constant-memory=1025",
        "// @needs full-profile"}) {
    INFO(need);
    CHECK(lack(need));
    CHECK_FALSE(lack(need).mandatory);
  }
  CHECK(lack("// @unit").mandatory);
  device.full_profile = true;
  CHECK(lack("// @needs constant-memory=1025").mandatory);
  CHECK(lack("// @needs inf-nan").mandatory);
  device.inexact = {"it rounds toward zero"};
  CHECK_FALSE(lack(""));
  CHECK(lack("float x();"));
}

TEST_CASE("every built-in probe has a rule, and reads the same however it is saved") {
  const std::map<std::string, Probe> probes = load_probes({});
  CHECK(probes.size() >= 400);
  for (const auto& [name, probe] : probes) {
    INFO(name);
    CHECK_FALSE(probe.rule.empty());
    check_same(probe, parse_probe(to_text(probe), "written"));

    std::string from_windows = "\xef\xbb\xbf";
    for (const char letter : probe.text) {
      if (letter == '\n') from_windows += '\r';
      from_windows += letter;
    }
    CHECK(parse_probe(from_windows, "saved").text == probe.text);
  }
}

TEST_CASE("a wait that could last for ever is refused") {
  const std::string gated = expect + kernel + "// @event\n// @launch probe(out) global 1 after 1\n";
  CHECK(refusal(gated + "// @marker queue 2\n// @signal 1 after 3") == "accepted");
  for (const char* rest : {"// @signal 1 after 2", "// @marker\n// @signal 1 after 3",
                           "// @marker queue 2 after 2\n// @signal 1 after 3"}) {
    CHECK(refusal(gated + rest).find("wait for ever") != std::string::npos);
  }
  CHECK(refusal(gated + "// @signal 1\n// @signal 1").find("already") != std::string::npos);
}

TEST_CASE("a buffer may have the name of a word that the format has") {
  for (const char* name : {"half", "sampler", "address", "svm", "queue", "over"}) {
    CHECK(refusal(fmt::format(
              "// @buffer {0} uint 0\n// @expect {0} uint 1\n// @launch probe({0}) global 1\n{1}",
              name, kernel)) == "accepted");
  }
}

TEST_CASE("quotes keep the spaces round a printed line") {
  CHECK(parsed(expect + "// @output \"  4 2 \"\n// @output  \"a\" b ").output ==
        std::vector{"  4 2 "s, "\"a\" b"s});
}

TEST_CASE("a half is rounded to the nearest, and to even") {
  CHECK(bytes_of("half 1 -2 65504 65520 2049 2051 6e-8 0.1") ==
        bytes_of("ushort 0x3c00 0xc000 0x7bff 0x7c00 0x6800 0x6802 1 0x2e66"));
  const ValueType half{ValueType::Kind::real, 2};
  for (std::uint64_t each = 0; each <= 0x7c00; ++each)
    REQUIRE(bits_of_real(real_from(each, half), half) == each);
}

TEST_CASE("a feature is asked of the device, and chooses a version of the language that it has") {
  const Probe probe = parsed(expect + "// @needs __opencl_c_subgroups");
  DeviceInfo device{
      .c_versions = {"1.2", "3.0", "3.1"}, .max_allocation = 1 << 20, .argument_bytes = 256};
  CHECK(lacking_for(probe, device).reason == "the device lacks __opencl_c_subgroups");
  CHECK_FALSE(lacking_for(probe, device).mandatory);
  device.features = {"__opencl_c_subgroups"};
  CHECK_FALSE(lacking_for(probe, device));
  CHECK(options_for(probe.programs[0], device) == "-cl-std=CL3.0");
  device.c_versions = {"1.2", "2.0"};
  CHECK(options_for(probe.programs[0], device) == "-cl-std=CL2.0");
  CHECK(options_for(parsed(expect).programs[0], device).empty());
}

TEST_CASE("a family gives a probe for each row, with the file's line numbers") {
  const auto members = members_of(
      "// @family T ; N\n// @member int ; 1\n// @full-member long ;\n// @+ 2\n$T$4 x = $N;\n",
      "f.cl");
  REQUIRE(members.size() == 2);
  CHECK(members[0].suffix + members[0].text == "-int\n\n\n\nint4 x = 1;\n");
  CHECK(members[1].suffix + members[1].text == "-long\n\n\n\nlong4 x = 2;\n// @full\n");
  CHECK(members_of("int $x;", "f.cl").at(0).text == "int $x;\n");
  for (const char* bad :
       {"// @family T\n", "// @member a\n", "// @family T\n// @member a ; b\n",
        "// @family T\n// @member a\n// @member a\n", "// @family T\n// @member a\n$U"}) {
    CHECK_THROWS_AS(members_of(bad, "f.cl"), Error);
  }
}

TEST_CASE("an included file becomes part of the probe") {
  const auto read = [](const std::string& path) -> std::optional<std::string> {
    if (path == "here/a.h")
      return "#pragma once\r\n// @param none\r\n#include \"a.h\"\r\nint from_a;";
    return std::nullopt;
  };
  const Probe probe = parse_probe(expect + launch + "#include \"a.h\"\n#include \"b.h\"\n" + kernel,
                                  "here/mine.cl", {read});
  const std::string& unit = probe.programs[0].units[0];
  CHECK(unit.find("int from_a;\n#endif\n#line 4\n#include \"b.h\"") != std::string::npos);
  CHECK(parse_probe(probe.text, "elsewhere").programs == probe.programs);
  const std::string commented = expect + launch + "/*\n#include \"a.h\"\n*/\n" + kernel + "\n";
  CHECK(parse_probe(commented, "here/mine.cl", {read}).text == commented);
}

TEST_CASE("a damaged probe is read or refused, and nothing worse") {
  const std::vector<EmbeddedFile> files = built_in_probes();
  constexpr std::string_view letters = "@+*?~.,()x-09 \n";
  std::mt19937 random(5);
  for (int trial = 0; trial < 1000; ++trial) {
    std::string text(files[random() % files.size()].text);
    const std::size_t place = random() % std::min<std::size_t>(text.size(), 500);
    const std::size_t length = random() % 4;
    text.replace(place, length, 1, letters[random() % letters.size()]);
    const std::string message = refusal(text);
    CHECK((message == "accepted" || message.starts_with("mine.cl:")));
  }
}

}  // namespace
}  // namespace smallptcl
