// Loads cases as shared objects and runs them in one CUDA context.
// Requests and replies are lines of JSON on the channel; runner/worker.cpp is the other end.

#include <dlfcn.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <iostream>

#include "model/results_json.h"
#include "support/process.h"
#include "worker/device.h"
#include "worker/run_benchmark.h"
#include "worker/run_trial.h"

namespace fcuda {
namespace {

void reply(const Json& message) {
  std::fflush(nullptr);
  dprintf(channel_descriptor, "%s\n", to_text(message).c_str());
}

Outcome run_library(const Json& request) {
  const bool is_benchmark = request.contains("effort");
  void* library = dlopen(request.at("library").get<std::string>().c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry =
      library != nullptr ? dlsym(library, is_benchmark ? "fcuda_benchmark" : "fcuda_expectation") : nullptr;
  if (entry == nullptr) return {Verdict::link_error, "the case loads", anonymise(dlerror())};
  if (!is_benchmark)
    return run_trial(reinterpret_cast<void (*)(Trial&)>(entry), request.at("seed"),
                     request.at("program").get<Words>());
  return run_benchmark(reinterpret_cast<void (*)(Bench&)>(entry), request.at("seed"), request.at("effort"),
                       [](const std::vector<Timing>& timings) { reply({{"timings", timings}}); });
}

void serve() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // again, in case a wrapper stands between this and the runner
  device::create_context();
  reply("ready");
  FILE* requests = fdopen(channel_descriptor, "r");
  char* line = nullptr;
  std::size_t capacity = 0;
  while (requests != nullptr && getline(&line, &capacity, requests) > 0) {
    const Outcome outcome = run_library(Json::parse(line));
    reply({{"outcome", outcome}, {"context_usable", device::settle() == 0}});
  }
  std::free(line);
}

}  // namespace
}  // namespace fcuda

int main() try { fcuda::serve(); } catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
