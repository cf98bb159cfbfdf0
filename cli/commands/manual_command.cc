// miner manual: the command reference, as Markdown, a man page or bash completion.
#include <nlohmann/json.hpp>

#include "cli/commands/commands.h"
#include "cli/manual/manual.h"
#include "reports/json/json.h"

namespace miner {
namespace {

class ManualCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "manual",
            .summary = "Print the reference of all commands, or completion for bash",
            .example =
                "miner manual --format bash > ~/.miner-completion\n"
                "writes a file that, once sourced, lets Tab complete commands and options."};
  }

  void Declare(Options& options) override {
    options.Choice("format", format_,
                   {{"markdown", ManualMarkdown}, {"man", ManPage}, {"bash", BashCompletion}},
                   "Markdown (default), a man page, or a completion script");
  }

  absl::Status Run(Context& context) override {
    const std::string text = format_(GatherManual());
    context.Print(context.json() ? JsonText(JsonDocument({{"text", text}})) : text);
    return absl::OkStatus();
  }

 private:
  std::string (*format_)(const Manual&) = ManualMarkdown;
};

}  // namespace

std::unique_ptr<Command> MakeManualCommand() { return std::make_unique<ManualCommand>(); }

}  // namespace miner
