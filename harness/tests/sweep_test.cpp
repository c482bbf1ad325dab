#include "sweep/causes.h"
#include "sweep/generator.h"
#include "sweep/reductions.h"
#include "sweep/trials.h"
#include "tests/command_line.h"

namespace fcuda::sweep {
namespace {

using Sweep = CommandLine;

TEST_F(Sweep, NamesSurviveARoundTripAndDependOnlyOnTheSeed) {
  const auto signatures = random_signatures(500, 1);
  for (const auto& signature : signatures)
    EXPECT_EQ(name_of(signature_named(name_of(signature))), name_of(signature));
  EXPECT_EQ(name_of(random_signatures(300, 1).back()), name_of(signatures[299]));
  EXPECT_NE(name_of(random_signatures(300, 2).back()), name_of(signatures[299]));
}

TEST_F(Sweep, BadNamesAreRefusedWithTheirCause) {
  const auto error_for = [](const std::string& name) { return error_of([&] { signature_named(name); }); };
  EXPECT_THAT(error_for("sweep/to_c/void(f64"), HasSubstr("',' should follow"));
  EXPECT_THAT(error_for("sweep/to_c/void({f64x0})"), HasSubstr("an extent from 1 to 9"));
  EXPECT_THAT(error_for("sweep/to_c/{{{{{f64x9}x9}x9}x9}x9}()"), HasSubstr("at most 10000 values"));
  EXPECT_THAT(error_for("sweep/to_c/" + std::string(100'000, '{')), HasSubstr("at most 4000 characters"));
}

TEST_F(Sweep, EveryReductionIsASignatureAndNoHarder) {
  for (const auto& signature : random_signatures(20, 3)) {
    for (const auto& simpler : reductions_of(signature)) {
      ASSERT_LE(complexity(signature_named(name_of(simpler))), complexity(signature)) << name_of(simpler);
    }
  }
}

// A compiler with two faults: a 16-bit integer as the third argument or later, and a crash on a complex
// result.
std::vector<Outcome> with_planted_faults(const std::vector<Signature>& signatures) {
  std::vector<Outcome> outcomes;
  for (const auto& signature : signatures) {
    Outcome& outcome = outcomes.emplace_back();
    for (std::size_t i = 2; i < signature.arguments.size(); ++i) {
      if (name_of(signature.arguments[i]) == "i16")
        outcome = {Verdict::wrong_result, fmt::format("a{} == 1", i + 1), ""};
    }
    if (!signature.result.empty() && name_of(signature.result[0]) == "c32")
      outcome = {Verdict::compiler_crash, "", "no"};
  }
  return outcomes;
}

TEST_F(Sweep, FindsEachPlantedFaultOnceAndMinimal) {
  const auto signatures = random_signatures(400, 4);
  const auto outcomes = with_planted_faults(signatures);
  Words names;
  std::size_t failures = 0;
  for (const auto& cause : find_causes(signatures, outcomes, with_planted_faults)) {
    names.push_back(name_of(cause.minimal));
    failures += cause.failures;
  }
  EXPECT_THAT(names, testing::UnorderedElementsAre("sweep/to_c/void(i64,i64,i16)", "sweep/to_c/c32()"));
  EXPECT_EQ(failures, std::ranges::count_if(outcomes, is_failure, &Outcome::verdict));
}

TEST_F(Sweep, ARealCompilerThatIsMadeWrongFailsOnlyThoseSignatures) {
  Compiler wrong = first;
  wrong.executable = put("wrong", fmt::format(R"(#!/bin/sh
for file; do case $file in *.f90)
  grep -q c_int8_t "$file" && echo 'Error: no' && exit 1
  sed -i 's/real(c_float), value/real(c_float)/' "$file" ;; esac; done
exec {} "$@"
)",
                                              shell_join({first.executable})));
  std::vector<Signature> signatures;
  for (const std::string name :
       {"to_c/i64(f64)", "to_c/void(f32)", "to_c/void(i8)", "from_c/void(f32)", "from_c/f64(i32)"}) {
    signatures.push_back(signature_named(name_prefix + name));
  }
  Words verdicts;
  for (const auto& outcome : try_signatures(wrong, signatures)) verdicts.push_back(name_of(outcome.verdict));
  EXPECT_THAT(verdicts, testing::ElementsAre("pass", "wrong-result", "compile-error", Not("pass"), "pass"));
}

TEST_F(Sweep, FindsTheSplitComplexValueUnaided) {
  int tried = 0;
  for (const auto& compiler : suite.compilers()) {
    const auto bug = compiler.known_bug("scalars/complex_after_doubles");
    if (!bug || !has(bug->verdicts, Verdict::wrong_result)) continue;
    const Ending ending = fcuda({"sweep", "--compiler", compiler.label, "--count", "60", "--strict"});
    EXPECT_EQ(ending.code, exit_findings);
    EXPECT_THAT(ending.output, HasSubstr("sweep/to_c/void(f64,f64,f64,f64,f64,f64,f64,c64)"));
    ++tried;
  }
  if (tried == 0) GTEST_SKIP() << "no compiler in this build has that bug";
}

}  // namespace
}  // namespace fcuda::sweep
