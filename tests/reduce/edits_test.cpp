#include "reduce/edits.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "reduce/edit_queue.hpp"
#include "support/catch.hpp"
#include "util/text.hpp"

using namespace smallptcl;

namespace {

using Steps = std::vector<ProbeStep>;

std::string spaced(const std::string& source) { return join(tokenize(source), " "); }

/// The first edit whose key starts so; an empty edit if there is none.
Edit edit_named(const std::string& key, const std::string& source, const Steps& steps = {}) {
  std::vector<Edit> edits = edits_of({tokenize(source), steps});
  std::erase_if(edits, [&](const Edit& edit) { return !edit.key.starts_with(key); });
  return edits.empty() ? Edit{} : edits.front();
}

std::string after(const std::string& key, const std::string& source, const Steps& steps = {}) {
  return join(spliced(tokenize(source), edit_named(key, source, steps).splices), " ");
}

/// All that one edit of statements can make of a function's body.
std::set<std::string> bodies_from(const std::string& body) {
  const Tokens tokens = tokenize("void f() {" + body + "}");
  std::vector<Edit> edits;
  add_statement_edits(tokens, edits);
  std::set<std::string> bodies;
  for (const Edit& edit : edits) {
    const Tokens result = spliced(tokens, edit.splices);
    bodies.insert(join(slice(result, {5, result.size() - 1}), " "));
  }
  return bodies;
}

std::set<std::string> bodies(std::initializer_list<const char*> sources) {
  std::set<std::string> all;
  for (const char* source : sources) all.insert(spaced(source));
  return all;
}

std::string bytes_of(const std::vector<std::uint32_t>& words) {
  return {reinterpret_cast<const char*>(words.data()), 4 * words.size()};
}

/// Of the kernel `run`, with a buffer and then a struct of those words.
ProbeStep launch_with(const std::vector<std::uint32_t>& words) {
  return {.kernel = "run",
          .arguments = {{.kind = ProbeArgument::Kind::memory}, {.bytes = bytes_of(words)}}};
}

bool balanced(const Tokens& tokens) {
  std::string open;
  for (const std::string& token : tokens) {
    if (token == "(" || token == "[" || token == "{") open += token;
    if (token != ")" && token != "]" && token != "}") continue;
    if (!open.ends_with(token == ")" ? '(' : (token == "]" ? '[' : '{'))) return false;
    open.pop_back();
  }
  return open.empty();
}

}  // namespace

TEST_CASE("splices replace, insert and delete, and one that overlaps is left out") {
  CHECK(spliced(tokenize("a b c d e"),
                {{{0, 0}, {"w"}}, {{1, 3}, {"x"}}, {{2, 4}, {"y"}}, {{4, 5}, {}}}) ==
        tokenize("w a x d"));
}

TEST_CASE("statements are dropped in halves, but for declarations and results") {
  CHECK(bodies_from("a; b; c; d;") ==
        bodies({"", "a; b;", "c; d;", "b; c; d;", "a; c; d;", "a; b; d;", "a; b; c;"}));
  CHECK(bodies_from("int x; a; return x;") == bodies({"int x; return x;"}));
}

TEST_CASE("branches and loops give way to their bodies") {
  CHECK(bodies_from("if (a) b; else c;") == bodies({"", "b;", "c;", "if (a) b;"}));
  CHECK(bodies_from("while (a && b) { c; }") ==
        bodies({"", "{ c; }", "while (a) { c; }", "while (b) { c; }", "while (a && b) c;",
                "while (a && b) {}"}));
}

TEST_CASE("an expression gives way to its operands, its arguments or a constant") {
  CHECK(bodies_from("return a * b;") == bodies({"return 1;", "return a;", "return b;"}));
  CHECK(bodies_from("x += g(a, b);") == bodies({"", "x += 1;", "x += a;", "x += b;"}));
  CHECK(bodies_from("Vec v = {a, b, c};") ==
        bodies({"Vec v = {0};", "Vec v = 1;", "Vec v = {a};", "Vec v = {a, b};"}));
}

TEST_CASE("prototypes, attributes and synonyms go all at once") {
  CHECK(after("prototypes", "int f(); int g(); int f() {}") == spaced("int f() {}"));
  CHECK(after("attributes", "__attribute__((a(1))) int f() {} __attribute__((b)) int g() {}") ==
        spaced("int f() {} int g() {}"));
  const std::string names = "enum { N = 4 }; typedef uint Word; typedef global int* Out;";
  CHECK(after("synonyms", names + "Word f(Out p) { return N + p.N; }") ==
        spaced(names + "uint f(Out p) { return 4 + p.N; }"));
  CHECK(after("rename Out", names + "void f(Out p) {}") ==
        spaced(names + "void f(global int* p) {}"));
}

TEST_CASE("a call gives way to an argument or to the function's body") {
  const std::string mix = "int mix(int a, int b) { int c = a * b; return c + a; }";
  const std::string caller = "kernel void run() { x = 2 * mix(y + 1, z); }";
  CHECK(after("bypass mix by a", mix + caller) ==
        spaced(mix + "kernel void run() { x = 2 * (y + 1); }"));
  CHECK(after("inline 1 calls of int mix", mix + caller) ==
        spaced(mix + "kernel void run() { int c = (y + 1) * z; x = 2 * (c + (y + 1)); }"));

  const std::string set = "void set(Ray* r, int t) { r->t = t; }";
  CHECK(after("inline", set + "kernel void run() { set(&ray, 1); }") ==
        spaced(set + "kernel void run() { ray.t = 1; }"));
  const std::string early = "int f(int a) { if (a) return 1; return 2; }";
  CHECK(edit_named("inline", early + "kernel void run() { x = f(y); }").splices.empty());
}

TEST_CASE("a variable gives way to its first value, in its own function only") {
  CHECK(after("variable", "int f() { int x = a + b; return x * v.x; } int g(int x) { x; }") ==
        spaced("int f() { return (a + b) * v.x; } int g(int x) { x; }"));
}

TEST_CASE("unused parameters leave the function, its calls and its launches") {
  CHECK(after("parameters of int f",
              "int f(int a, int b, int c) { return b; } "
              "kernel void run() { f(g(1, 2), 3, 4); }") ==
        spaced("int f(int b) { return b; } kernel void run() { f(3); }"));

  const Edit edit = edit_named("parameters of", "kernel void run(int a, int b, int c) { b; }");
  ProbeStep own{.kernel = "run", .arguments = {{.bytes = "a"}, {.bytes = "b"}, {.bytes = "c"}}};
  ProbeStep other{.kernel = "other", .arguments = own.arguments};
  edit.change_step(own);
  edit.change_step(other);
  CHECK(own.arguments == std::vector<ProbeArgument>{{.bytes = "b"}});
  CHECK(other.arguments.size() == 3);
}

TEST_CASE("a member that is passed by value becomes a constant, and leaves the argument") {
  const auto program = [](const std::string& members, const std::string& value) {
    return "typedef struct {" + members + "} Frame; kernel void run(global float* out, Frame f) {" +
           "*out = " + value + "; }";
  };
  const std::string source =
      program("uint idle, count; float eye[2], spare;", "f.count * f.eye[1]");
  const std::uint32_t real = std::bit_cast<std::uint32_t>(-0.1F);
  const Steps steps{launch_with({1, 7, 2, real, 3})};
  const auto passed_after = [&](const std::string& key) {
    ProbeStep step = steps[0];
    edit_named(key, source, steps).change_step(step);
    return step.arguments[1].bytes;
  };

  CHECK(after("members of Frame idle spare", source, steps) ==
        spaced(program("uint count; float eye[2];", "f.count * f.eye[1]")));
  CHECK(passed_after("members of Frame idle spare") == bytes_of({7, 2, real}));
  CHECK(after("members of Frame count", source, steps) ==
        spaced(program("uint idle; float eye[2], spare;", "7u * f.eye[1]")));
  CHECK(after("members of Frame eye", source, steps) ==
        spaced(program("uint idle, count; float spare;", "f.count * (-0.100000001f)")));
  CHECK(passed_after("members of Frame eye") == bytes_of({1, 7, 3}));

  const Steps differing{steps[0], launch_with({1, 8, 2, real, 3})};
  CHECK(edit_named("members of Frame count", source, differing).splices.empty());
  const std::string indexed = program("uint count; float eye[2];", "f.eye[f.count]");
  CHECK(edit_named("members of Frame eye", indexed, steps).splices.empty());
}

TEST_CASE("an inlined function's variables keep clear of the caller's") {
  const std::string f = "int f() { int x = 1; return x + x; }";
  CHECK(after("inline", f + "kernel void run() { int x = f(); }") ==
        spaced(f + "kernel void run() { int x2 = 1; int x = (x2 + x2); }"));
}

TEST_CASE("a member goes with its stores and its place in initialisers, and then its struct") {
  CHECK(
      after("used members of S a",
            "typedef struct { int a, b; } S; void f() { S s = {1, 2}; p[i].s.a = 3; g(q->a); }") ==
      spaced("typedef struct { int b; } S; void f() { S s = {2}; ; g(1); }"));
  CHECK(after("unwrap S", "typedef struct { int a; } S; void f() { s.a = p->a; }") ==
        spaced("typedef int S; void f() { s = p[0]; }"));
}

TEST_CASE("what is assigned takes the place of what reads it, and a choice becomes one statement") {
  CHECK(after("forward f s . a = x", "void f() { s.a = x + 1; g(s.a); s.a = 2; g(s.a); }") ==
        spaced("void f() { g((x + 1)); s.a = 2; g(s.a); }"));
  CHECK(after("choose", "int f() { if (c) return 1; return 2; }") ==
        spaced("int f() { return (c) ? 1 : 2; }"));
  CHECK(after("choose", "void f() { if (c) x = 1; else x = 2; }") ==
        spaced("void f() { x = (c) ? 1 : 2; }"));
  CHECK(after("initialise", "void f() { int x; x = 1; }") == spaced("void f() { int x = 1; }"));
  const std::string type = "typedef struct { int a, b; } S;";
  CHECK(after("scatter", type + "void f() { S s = {x, y}; g(s.b); }") ==
        spaced(type + "void f() { S s = {x, y}; g(y); }"));
}

TEST_CASE("what waited for a dropped step waits for what that waited for") {
  const Steps steps{{.kernel = "a"},
                    {.kernel = "b", .after = {0}},
                    {.kernel = "c", .after = {1}},
                    {.kernel = "d", .after = {2}}};
  const Steps left = edited({{}, steps}, {.dropped_steps = {1, 2}}).steps;
  REQUIRE(left.size() == 3);
  CHECK(left[1].after == std::vector<std::uint32_t>{0});
  CHECK(left[2].after == std::vector<std::uint32_t>{1});
}

TEST_CASE("the queue finds the few needed statements in few trials") {
  std::string source = "kernel void run() {";
  for (int i = 0; i < 200; ++i) source += "call" + std::to_string(i) + "();";
  KernelDraft draft{tokenize(source + "}")};
  const auto has_fault = [](const Tokens& tokens) {
    return std::ranges::count(tokens, "call17") + std::ranges::count(tokens, "call140") == 2;
  };
  EditQueue queue(1);
  queue.start_from(draft);
  int trials = 0;
  for (; const auto proposal = queue.next(); ++trials) {
    const bool kept = has_fault(proposal->draft.tokens);
    queue.answer(*proposal,
                 kept ? EditQueue::Answer::kept_the_fault : EditQueue::Answer::hid_the_fault);
    if (kept) queue.start_from(draft = proposal->draft);
  }
  CHECK(draft.tokens == tokenize("kernel void run() { call17(); call140(); }"));
  CHECK(trials < 60);
}

TEST_CASE("along any series of edits, splices are in order and brackets stay matched") {
  const Tokens start = tokenize(R"(
    enum { DEPTH = 4 };
    typedef uint Word;
    typedef struct { uint count; float eye[2]; } Frame;
    typedef struct { float t; Word id; } Hit;
    float square(float x);
    __attribute__((always_inline)) float square(float x) { return x * x; }
    void advance(Hit* hit, float by, int idle) { hit->t += square(square(by)); }
    kernel void run(global float* out, Frame f) {
      Hit hit = {f.eye[0], 0};
      for (Word i = 0; i < DEPTH && hit.t; advance(&hit, ++i, 0)) {
        const float by = i % 2 ? f.eye[1] : square(hit.t);
        if (by > 1) advance(&hit, by, 0); else { continue; }
        switch (i) { case 1: hit.id = f.count; break; default: return; }
      }
      do { hit.t /= 2; } while (hit.t > 1);
      out[get_global_id(0)] = (float)hit.id + hit.t;
    })");
  std::mt19937 random(1);
  for (int series = 0; series < 10; ++series) {
    Tokens tokens = start;
    Steps steps{launch_with({3, 0, 0})};
    for (int round = 0; round < 10; ++round) {
      const std::vector<Edit> edits = edits_of({tokens, steps});
      if (edits.empty()) break;
      for (const Edit& edit : edits) {
        CAPTURE(edit.key);
        REQUIRE(std::ranges::is_sorted(edit.splices, {}, [](auto& s) { return s.span.first; }));
        REQUIRE(std::ranges::all_of(edit.splices, [&](const Splice& splice) {
          return splice.span.first <= splice.span.end && splice.span.end <= tokens.size();
        }));
        REQUIRE(balanced(spliced(tokens, edit.splices)));
      }
      const Edit& edit = edits[random() % edits.size()];
      tokens = pruned(spliced(tokens, edit.splices));
      edit.change_step(steps[0]);
    }
  }
}
