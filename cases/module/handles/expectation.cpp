#include <fcuda/trial.h>

extern "C" int exists_while_named(int scenario);
extern "C" int watched_exists();
extern "C" int exists_after_losing_its_name(int by_free);

void fcuda_expectation(fcuda::Trial& trial) {
  int scenario = 0;
  for (const char* name : {"one name", "handed on", "assigned to itself", "in an array",
                           "copied by source=", "wrapped", "in a derived type", "moved"}) {
    std::array<char, 80> what{};
    std::snprintf(what.data(), what.size(), "%s, exists", name);
    trial.expect(what.data(), exists_while_named(scenario++), 1);
    std::snprintf(what.data(), what.size(), "%s, exists after its scope", name);
    trial.expect(what.data(), watched_exists(), 0);
  }
  trial.expect("exists after its name is reassigned", exists_after_losing_its_name(0), 0);
  trial.expect("exists after a free through another name", exists_after_losing_its_name(1), 0);
}
