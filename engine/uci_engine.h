// A running engine that speaks the Universal Chess Interface.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/uci_text.h"
#include "platform/processes/child_process.h"

namespace miner {

inline constexpr std::chrono::seconds kEnginePatience{15};

struct EngineOption {
  std::string name;
  std::string value;
};

struct EngineSetup {
  std::filesystem::path program;
  std::vector<EngineOption> defaults = {};  // Set if the engine has them,
  std::vector<EngineOption> options = {};   // and then these, which it must have.
  // For any answer; a search also gets time for its nodes.
  std::chrono::milliseconds patience = kEnginePatience;
  std::function<bool()> is_stopped = {};
  std::string advice_if_late = {};  // The front end's words on how to raise the patience.
};

// After an error it is of no more use. Errors name the program, and are engine faults unless an
// option is wrong or the work was stopped.
class UciEngine {
 public:
  static absl::StatusOr<UciEngine> Start(EngineSetup setup);

  [[nodiscard]] const std::string& name() const { return name_; }
  // Its name, its options and its Syzygy files: what tells its answers from another's.
  [[nodiscard]] const std::string& identity() const { return identity_; }

  absl::Status NewGame();
  absl::StatusOr<UciAnswer> Search(const std::string& commands, std::uint64_t nodes);
  // A search that uses all its nodes, and so shows how much time later ones need. Nothing if it
  // gave no score.
  absl::StatusOr<std::optional<UciAnswer>> SearchToLearnPace(const std::string& commands,
                                                             std::uint64_t nodes);

  [[nodiscard]] absl::Status Fault(std::string_view what) const;

 private:
  explicit UciEngine(EngineSetup setup) : setup_(std::move(setup)) {}

  absl::Status Greet();
  absl::Status SetOption(const EngineOption& option, bool is_required);
  absl::StatusOr<std::optional<UciAnswer>> Go(const std::string& commands, std::uint64_t nodes);
  // Sends `commands`, and reads until `is_last` says so.
  absl::Status Exchange(const std::string& commands, std::chrono::milliseconds patience,
                        absl::FunctionRef<bool(std::string_view)> is_last);

  EngineSetup setup_;
  std::unique_ptr<ChildProcess> process_;
  std::string name_;
  std::string identity_;
  std::vector<std::string> offered_;  // The names of its options, in lower case.
  std::string last_words_;
  std::chrono::nanoseconds last_wait_{};
  std::chrono::nanoseconds time_for_a_node_{};  // As measured.
};

}  // namespace miner
