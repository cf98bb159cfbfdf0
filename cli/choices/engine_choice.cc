#include "cli/choices/engine_choice.h"

#include "absl/strings/str_cat.h"
#include "platform/text/strings.h"

namespace miner {

void EngineChoice::Declare(Options& options, Default by_default) {
  default_ = by_default;
  options.Text("engine", "PATH", program_,
               absl::StrCat("A UCI engine for opinions past the tables, or none (default: ",
                            by_default == Default::kNone ? "none" : kDefaultEngine, ")"));
  const auto add_option = [this](const std::string& text) {
    const std::size_t sign = text.find('=');
    if (sign == std::string::npos)
      return absl::InvalidArgumentError("write NAME=VALUE, such as Hash=256");
    options_.push_back({std::string(Trimmed(text.substr(0, sign))), text.substr(sign + 1)});
    return absl::OkStatus();
  };
  options.Custom("engine_option", "NAME=VALUE", "Set one of the engine's own options", add_option)
      .Repeats();
  options.Number(
      "effort", effort_,
      absl::StrCat("Nodes for the engine's first look at a move; doubts get more (default: ",
                   kDefaultEffort, ")"),
      1, 10'000'000'000);
  options.Number(
      "engine_patience", patience_seconds_,
      absl::StrCat("Seconds to wait for the engine, beside the time for its nodes (default: ",
                   kEnginePatience.count(), ")"),
      1, 86'400);
}

EngineRequest EngineChoice::Get() const {
  const bool is_asked_for = program_ || effort_ || patience_seconds_ || !options_.empty();
  if (program_ == "none" || (!is_asked_for && default_ == Default::kNone)) return {};
  return {program_.value_or(kDefaultEngine),
          options_,
          effort_.value_or(kDefaultEffort),
          is_asked_for,
          patience_seconds_ ? std::chrono::seconds(*patience_seconds_) : kEnginePatience,
          "if it is only slow, give a larger --engine-patience"};
}

}  // namespace miner
