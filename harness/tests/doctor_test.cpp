#include "doctor/gpu_diagnosis.h"
#include "doctor/toolchain_diagnosis.h"
#include "model/json.h"
#include "tests/command_line.h"

namespace fcuda {
namespace {

// What the probe printed on an H100.
const std::string h100 =
    "runtime=13000\nlibrary=/usr/lib/libcuda.so.1\nis_stub=0\ndriver_api=13000\ndevices=1\nname=NVIDIA H100 "
    "80GB HBM3\n"
    "capability=90\naddress=0000:04:00\nexclusive=0\n";
const std::string with_driver = h100.substr(0, h100.find("devices="));

GpuFacts facts_of(const std::string& printed) {
  GpuFacts facts;
  facts.has_hardware = facts.has_device_file = true;
  facts.kernel_driver = "580.95";
  facts.toolkit = "13.0.88";
  facts.architectures = {"100"};
  read_probe_output(printed, facts);
  return facts;
}

std::string failing(const std::string& step, const std::string& error) {
  return fmt::format("failed_step={}\nerror={}\nerror_text=text\n", step, error);
}

// Each broken link as "CAUSE: FOUND FIX".
std::string broken_links(const GpuFacts& facts) {
  Words links;
  for (const auto& link : diagnose_gpu(facts)) {
    if (link.is_broken()) links.push_back(link.cause + ": " + link.found + " " + link.fix);
  }
  return join(links, "\n");
}

auto is_only(const std::string& cause, const std::string& text) {
  return testing::AllOf(testing::StartsWith(cause + ": "), HasSubstr(text), Not(HasSubstr("\n")));
}

TEST(GpuDiagnosis, TellsApartTheCausesOfOneCudaError) {
  const std::string insufficient = failing("count", "cudaErrorInsufficientDriver");
  GpuFacts facts = facts_of("runtime=13000\n" + insufficient);
  EXPECT_THAT(broken_links(facts), is_only("no-driver-library", "libcuda.so.1"));
  facts.kernel_driver.clear();
  facts.has_device_file = false;
  facts.has_nouveau = true;
  EXPECT_THAT(broken_links(facts), testing::AllOf(testing::StartsWith("no-driver: "), HasSubstr("nouveau")));
  facts.has_hardware = false;
  EXPECT_THAT(broken_links(facts), is_only("no-hardware", "GPU node"));
  EXPECT_THAT(
      broken_links(facts_of(replace_all(with_driver, "driver_api=13000", "driver_api=12020") + insufficient)),
      is_only("old-driver", "CUDA 12.2, and the runtime is CUDA 13.0 Install driver 580 or later"));
}

TEST(GpuDiagnosis, NamesEachLaterLink) {
  EXPECT_EQ(broken_links(facts_of(h100)), "");
  EXPECT_EQ(broken_links(facts_of(replace_all(h100, "runtime=13000", "runtime=13020"))), "");
  GpuFacts facts = facts_of(with_driver + failing("count", "cudaErrorNoDevice"));
  EXPECT_THAT(broken_links(facts), is_only("no-access", "/dev/nvidia"));
  facts.visible_devices = "7";
  EXPECT_THAT(broken_links(facts), is_only("devices-hidden", "CUDA_VISIBLE_DEVICES='7'"));
  EXPECT_THAT(broken_links(facts_of(with_driver + failing("count", "cudaErrorSystemDriverMismatch"))),
              is_only("driver-mismatch", "Reboot"));
  EXPECT_THAT(broken_links(facts_of(h100 + failing("context", "cudaErrorMemoryAllocation"))),
              is_only("no-context", "memory is taken"));
  EXPECT_THAT(broken_links(facts_of(h100 + failing("kernel", "cudaErrorNoKernelImageForDevice"))),
              is_only("no-code-for-card", "-Dgpu_architectures=90"));
  facts = facts_of("");
  facts.probe_failure =
      "error while loading shared libraries: libcudart.so.13: cannot open shared object file";
  EXPECT_THAT(broken_links(facts), is_only("cudart-not-loaded", "LD_LIBRARY_PATH"));
  facts = facts_of(with_driver);
  facts.probe_failure = "still running at the time limit";
  EXPECT_THAT(broken_links(facts), is_only("no-context", "still running"));
}

// These break a real set-up.
class Doctor : public CommandLine {
 protected:
  void SetUp() override {
    if (suite.toolkit.empty() || !find_executable("nvcc")) GTEST_SKIP() << "there is no CUDA toolkit";
  }

  // The causes that it names.
  Words doctor(Words arguments, const Words& settings = {}) {
    arguments.insert(arguments.begin(), {build_root / "fcuda", "doctor", "--json", "doctor.json"});
    const Ending ending = run_command(arguments, scratch, Seconds(300), settings);
    output = ending.output;
    report = Json::parse(read_file(scratch / "doctor.json"));
    Words causes;
    bool is_broken = false;
    for (const auto& link : report["diagnoses"]) {
      if (link["state"] == "broken" || link["state"] == "warning") causes.push_back(link["cause"]);
      is_broken |= link["state"] == "broken";
    }
    EXPECT_EQ(ending.code, exit_status(is_broken)) << output;
    return causes;
  }

  void build(const std::string& file, const std::string& source, const Words& flags) {
    put(file + ".cpp", source);
    Words command = suite.cxx;
    append(command, {"-fPIC", file + ".cpp", "-o", file, "-Wl,--no-as-needed"});
    append(command, flags);
    const Ending ending = run_command(command, scratch, Seconds(120));
    ASSERT_TRUE(ending.succeeded()) << ending.output;
  }

  void library(const std::string& file, const std::string& source = "", Words flags = {}) {
    append(flags, {"-shared", "-Wl,-soname," + bare_name(file)});
    build(file, source, flags);
  }

  std::string first_on(const std::string& variable, const std::string& name) {
    return variable + "=" + (scratch / name).string() + ":" +
           environment_value(variable).value_or("/nonexistent");
  }

  Json report;
};

TEST_F(Doctor, FindsTheToolkitsStub) {
  const Words stubs = lines_at(Json::parse(read_file(suite.layout.root / "toolchain.json")), "library.cuda");
  if (stubs.empty()) GTEST_SKIP() << "the toolkit has no stub";
  fs::create_symlink(stubs.front(), scratch / "libcuda.so.1");
  EXPECT_THAT(doctor({"--no-compilers"}, {first_on("LD_LIBRARY_PATH", "")}),
              testing::Contains("stub-library"));
}

TEST_F(Doctor, FindsAnOldDriverAndHiddenDevices) {
  library("old/libcuda.so.1",
          R"(extern "C" int cuDriverGetVersion(int* version) { *version = 11040; return 0; })");
  EXPECT_THAT(doctor({"--no-compilers"}, {first_on("LD_LIBRARY_PATH", "old")}),
              testing::Contains("old-driver"));
  EXPECT_THAT(output, HasSubstr("supports CUDA 11.4"));
  EXPECT_THAT(doctor({"--no-compilers"}, {"CUDA_VISIBLE_DEVICES="}), testing::Contains("devices-hidden"));
}

TEST_F(Doctor, FindsAMissingNvccAndARefusedHostCompiler) {
  EXPECT_THAT(doctor({}, {"PATH=/nonexistent"}), testing::Contains("no-nvcc"));
  const auto gcc = find_executable("gcc");
  if (!gcc) GTEST_SKIP() << "gcc is not on PATH";
  // nvcc cannot read a space in this variable.
  const fs::path future =
      put("../gcc", "#!/bin/sh\nexec " + shell_join({*gcc}) + " -w -U__GNUC__ -D__GNUC__=99 \"$@\"");
  const Words causes = doctor({}, {"NVCC_APPEND_FLAGS=-ccbin=" + future.lexically_normal().string()});
  EXPECT_THAT(causes, testing::Contains("host-compiler-refused")) << output;
  EXPECT_THAT(report["link_lines"], testing::IsEmpty());
}

TEST_F(Doctor, FindsAnotherCompilersDescriptorHeader) {
  if (!fs::exists(suite.layout.compiler(first.label) / descriptor_header_name))
    GTEST_SKIP() << "it ships none";
  put("foreign/" + descriptor_header_name, "#define CFI_VERSION 7\n");
  EXPECT_THAT(doctor({"--quick", "--compiler", first.label}, {first_on("CPATH", "foreign")}),
              testing::Contains("foreign-descriptor-header"));
  EXPECT_THAT(doctor({"--quick", "--compiler", first.label},
                     {"CPATH=" + suite.layout.compiler(first.label).string()}),
              Not(testing::Contains("foreign-descriptor-header")));
}

TEST_F(Doctor, InspectsAProgramWithoutRunningIt) {
  for (const char* name : {"libgfortran.so.4", "libgfortran.so.5", "libcudart.so.11.0", "libcudart.so.99"})
    library(name);
  library("liblapack.so.3", "", {"libgfortran.so.4", "libcudart.so.11.0"});
  const std::string leaves_a_trace =
      "#include <cstdio>\nFILE* trace = std::fopen(\"ran\", \"w\");\nint main() {}";
  build("mixed", leaves_a_trace,
        {"libgfortran.so.5", "libcudart.so.99", "liblapack.so.3", "-Wl,-rpath-link,."});
  build("plain", leaves_a_trace, {"libgfortran.so.5"});
  const Words here{first_on("LD_LIBRARY_PATH", "")};
  EXPECT_EQ(std::ranges::count(doctor({"mixed"}, here), "two-runtimes"), 2);
  EXPECT_THAT(report.dump(),
              HasSubstr("libgfortran.so.5 (for mixed), libgfortran.so.4 (for liblapack.so.3)"));
  EXPECT_THAT(doctor({"mixed"}), testing::Contains("cudart-not-loaded"));
  EXPECT_THAT(doctor({"plain"}, here), testing::IsEmpty());
  EXPECT_FALSE(fs::exists(scratch / "ran"));
  EXPECT_THAT(fcuda({"doctor", put("script", "#!/bin/sh\n")}).output, HasSubstr("it is a script"));
}

TEST_F(Doctor, PrintsLinesThatBuildAProgram) {
  doctor({"--compiler", first.label});
  ASSERT_EQ(report["link_lines"].size(), 2U) << output;
  put("main.f90", "interface\nsubroutine go() bind(c)\nend subroutine\nend interface\ncall go()\nend\n");
  put("kernels.cu",
      "__device__ int f();\n__global__ void k() { f(); }\nextern \"C\" void go() { k<<<1, 1>>>(); }");
  put("device_functions.cu", "__device__ int f() { return 1; }");
  const Json& relocatable = report["link_lines"][1];
  EXPECT_NE(relocatable["proof"], "failed");
  const Ending pasted = run_command(
      {"sh", "-ec", join(relocatable["lines"].get<Words>(), "\n") + "\n./program"}, scratch, Seconds(300));
  EXPECT_TRUE(pasted.succeeded()) << pasted.output;
}

TEST_F(Doctor, UnderMesonASystemCauseFailsOneTest) {
  const auto failures = [&](const Words& arguments, const Words& settings) {
    Words command{suite.program("conformance"), build_root, first.label};
    append(command, arguments);
    output = run_command(command, scratch, Seconds(300), settings).output;
    return std::ranges::count_if(split(output, '\n'),
                                 [](const auto& line) { return line.starts_with("not ok"); });
  };
  EXPECT_EQ(failures({"gpu", "--require-gpu"}, {"CUDA_VISIBLE_DEVICES="}), 0);
  EXPECT_THAT(output, HasSubstr("# SKIP"));
  EXPECT_EQ(failures({"gpu", "--require-gpu", "--probe"}, {"CUDA_VISIBLE_DEVICES="}), 1);
  EXPECT_EQ(failures({"host", "arrays/", "--sanitizer", "absent"}, {}), 1) << output;
}

}  // namespace
}  // namespace fcuda
