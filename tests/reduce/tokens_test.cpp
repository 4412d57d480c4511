#include "reduce/tokens.hpp"

#include <algorithm>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "util/text.hpp"

using namespace smallptcl;

namespace {

std::string text_of(const Tokens& tokens, Span span) { return join(slice(tokens, span), " "); }

}  // namespace

TEST_CASE("source is cut into the tokens of C") {
  CHECK(tokenize("a>>=b->c+++1.5e-3f-.5") ==
        Tokens{"a", ">>=", "b", "->", "c", "++", "+", "1.5e-3f", "-", ".5"});
  CHECK(tokenize("0x1p+4f+size-v.x") == Tokens{"0x1p+4f", "+", "size", "-", "v", ".", "x"});
  CHECK(tokenize(R"(f("a \" ;", '}'))") == Tokens{"f", "(", R"("a \" ;")", ",", "'}'", ")"});
  CHECK(tokenize("x;\n#pragma unroll 4\ny") == Tokens{"x", ";", "#pragma unroll 4", "y"});
  CHECK(tokenize("\"open\\") == Tokens{"\"open\\"});
}

TEST_CASE("source is written with one statement to a line") {
  CHECK(to_source(tokenize("{int a[]={1,2};\n#pragma unroll\nfor(;;)f();}")) ==
        "{\nint a [ ] = { 1 , 2 } ;\n\n#pragma unroll\nfor ( ; ; ) f ( ) ;\n}\n");
}

TEST_CASE("a statement's end is found past its brackets and branches") {
  for (const std::string statement :
       {"x = f(a, b);", "int a[] = {1, 2};", "{ a; { b; } }",
        "if (a) b; else if (c) { d; } else e;", "for (i = 0; i < 2; ++i) if (a) b;",
        "do { a; } while (b);", "switch (a) { case 1: b; }", "#pragma unroll\n", ";"}) {
    CAPTURE(statement);
    CHECK(statement_end(tokenize(statement + " next;"), 0) == tokenize(statement).size());
  }
}

TEST_CASE("a statement's start is found past its initialiser") {
  const Tokens tokens = tokenize("{ if (a) { b; } Ray r = {{1, 2}, 3}; }");
  const std::size_t end = tokens.size() - 2;
  CHECK(text_of(tokens, {statement_start(tokens, end), end}) == "Ray r = { { 1 , 2 } , 3 }");
}

TEST_CASE("only a statement that declares one variable has a declared name") {
  const auto name = [](const char* statement) {
    const Tokens tokens = tokenize(statement);
    const std::size_t at = declared_name(tokens, {0, tokens.size()});
    return at == 0 ? "" : tokens[at];
  };
  CHECK(name("global const uint* p = f(a, b);") == "p");
  CHECK(name("float list[4];") == "list");
  for (const char* other : {"x = 1;", "*p = 1;", "return x;", "else x = 1;", "goto end;", "f(x);",
                            "int a, b;", "int a = 1, b = 2;"}) {
    CAPTURE(other);
    CHECK(name(other).empty());
  }
}

TEST_CASE("declarations are found with their names, parameters and bodies") {
  const Tokens tokens = tokenize(R"(
    typedef struct { float x; } Vec;
    constant int table[2] = {1, 2};
    int twice(int x);
    __attribute__((reqd_work_group_size(1, 1, 1))) kernel void run(global int* out) { f(); })");
  std::vector<std::string> found;
  for (const Declaration& each : declarations(tokens)) {
    const char* kind = each.kernel ? "kernel" : (each.function ? "function" : "other");
    found.push_back(join(
        {kind, tokens[each.name], text_of(tokens, each.parameters), text_of(tokens, each.body)},
        "|"));
  }
  CHECK(found == std::vector<std::string>{"other|Vec||float x ;", "other|table||",
                                          "function|twice|int x|",
                                          "kernel|run|global int * out|f ( ) ;"});
}

TEST_CASE("a value is put in parentheses only if an operator could split it") {
  for (const char* plain : {"x", "1.5f", "f(a + b).c[i]->d"}) {
    CHECK(wrapped(tokenize(plain)) == tokenize(plain));
  }
  for (const std::string loose : {"-x", "a + b", "(int)x", "*p", "f(a) ? b : c"}) {
    CHECK(wrapped(tokenize(loose)) == tokenize("(" + loose + ")"));
  }
}

TEST_CASE("any jumble of tokens, as C-Vise may offer, is read and written without loss") {
  const Tokens words = tokenize("( ) { } [ ] ; ; , = * . f int enum kernel __attribute__\n#pragma");
  std::mt19937 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    Tokens tokens = tokenize(trial % 2 == 0 ? "void f() {" : "");
    for (int i = 0; i < trial % 23; ++i) tokens.push_back(words[random() % words.size()]);
    CAPTURE(tokens);
    REQUIRE(tokenize(to_source(tokens)) == tokens);
    std::size_t end = 0;
    for (const Declaration& each : declarations(tokens)) {
      REQUIRE((each.whole.first == end && each.body.end <= each.whole.end));
      end = each.whole.end;
    }
    REQUIRE(end == tokens.size());
    REQUIRE(std::ranges::all_of(unset_variables(tokens), is_name));
  }
}

TEST_CASE("the reducer knows which variables start without a value") {
  const Tokens tokens = tokenize(R"(
    typedef struct { float member; } Ray;
    float turn(Ray given) {
      Ray bare;
      uint list[4];
      Ray own = {turn(own)};
      float member = given.member;
      uint full[2] = {1, 2};
      return member;
    })");
  CHECK(unset_variables(tokens) == std::set<std::string>{"bare", "list", "own"});
}

TEST_CASE("a variable without a value is seen among others of its statement") {
  const Tokens tokens = tokenize(R"(
    void turn(Ray given) {
      Ray first, copy = given, last;
      Ray both = pick(given, given), *pointer, own = own;
      first = given, last = given;
    })");
  CHECK(unset_variables(tokens) == std::set<std::string>{"first", "last", "pointer", "own"});
}

TEST_CASE("pruning keeps only what the kernels reach and read") {
  const Tokens tokens = tokenize(R"(
    int unused(void) { return 1; }
    int twice(int x) { int idle = unused(); return 2 * x; }
    kernel void run(global int* out) { *out = twice(3); })");
  CHECK(pruned(tokens) == tokenize(R"(
    int twice(int x) { return 2 * x; }
    kernel void run(global int* out) { *out = twice(3); })"));
}

TEST_CASE("pruning keeps a declaration for any name that it declares") {
  const Tokens kernel = tokenize("kernel void run(global int* out) { *out = B; }");
  for (const std::string declaration :
       {"enum { A, B };", "typedef enum { A, B = 2 } Kind;", "constant int A = 1, B = 2;"}) {
    CAPTURE(declaration);
    const Tokens needed = tokenize(declaration + to_source(kernel));
    CHECK(pruned(needed) == needed);
    const Tokens idle = tokenize("kernel void idle(global int* out) {}");
    CHECK(pruned(tokenize(declaration + to_source(idle))) == idle);
  }
}
