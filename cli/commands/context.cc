#include "cli/commands/context.h"

#include <iostream>

#include "absl/strings/str_cat.h"
#include "cli/output/advice.h"
#include "cli/output/output_file.h"
#include "platform/memory/machine.h"
#include "platform/processes/terminal.h"
#include "platform/status.h"

namespace miner {

absl::Status BothErrors(const absl::Status& first, const absl::Status& second) {
  if (first.ok() || second.ok()) return first.ok() ? second : first;
  return Reworded(first, absl::StrCat(first.message(), "\nminer: ", second.message()));
}

Context::Context(const Settings& settings, std::vector<Option> options, std::stop_token stop)
    : settings_(settings),
      data_dir_(settings.data_dir.value()),
      options_(std::move(options)),
      stop_(std::move(stop)),
      progress_(std::cerr, IsCapableTerminal(StandardStream::kError)),
      workbench_(
          data_dir_, settings.memory_bytes.value_or(MachineMemoryBytes() / 2),
          {settings.store_limit,
           settings.store_limit
               ? "--store-limit sets that limit"
               : "set another with `miner tables limit SIZE`, or in the Library of the page"}) {}

absl::StatusOr<Position> Context::ReadPosition(const char* option, StudySource source) {
  absl::StatusOr<Position> position = Run(PositionRequest{std::move(source)});
  if (position.ok()) return position;
  return Reworded(position.status(), absl::StrCat(option, ": ", position.status().message()));
}

std::string Context::Explained(const absl::Status& error) const {
  return WithFieldsNamed(WithAdvice(error, options_, data_dir_), OptionName);
}

void Context::Print(std::string_view text) {
  progress_.Erase();
  std::cout << text << std::flush;
}

absl::Status Context::Deliver(std::initializer_list<OutputFormat> files,
                              absl::FunctionRef<std::string()> view) {
  progress_.Erase();
  absl::Status written;
  bool prints = true;
  for (const auto& [path, text] : files) {
    if (!path.empty()) written = BothErrors(written, WriteOutputFile(path, text()));
    if (path == "-") prints = false;
  }
  if (prints) Print(view());
  return written;
}

}  // namespace miner
