// The options of the commands that start from one study and list others.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "cli/choices/engine_choice.h"
#include "cli/commands/context.h"
#include "cli/parsing/options.h"

namespace miner {

class StudyChoice {
 public:
  // The object must not move afterwards.
  void Declare(Options& options, EngineChoice::Default engine);

  [[nodiscard]] ComposingStart Get(const Context& context) const;
  [[nodiscard]] const Budget& budget() const { return budget_; }

  // How many entries of a list to print.
  [[nodiscard]] std::size_t TopToPrint(const Context& context) const;

  [[nodiscard]] bool detail() const { return detail_; }
  [[nodiscard]] const std::string& pgn_path() const { return pgn_path_; }

 private:
  ComposingStart start_;
  Budget budget_;
  EngineChoice engine_;
  std::optional<std::size_t> top_;
  bool detail_ = false;
  std::string pgn_path_;
};

}  // namespace miner
