// miner serve: the workbench in a web browser.
#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "cli/choices/engine_choice.h"
#include "cli/choices/online_choice.h"
#include "cli/choices/syzygy_choice.h"
#include "cli/commands/commands.h"
#include "cli/output/output_file.h"
#include "platform/files/draft.h"
#include "platform/processes/browser.h"
#include "platform/status.h"
#include "server/server.h"

namespace miner {
namespace {

// A browser keeps its settings for each port, so the same one is tried first.
constexpr int kUsualPort = 18950;

// By way of a private file, since any user may read the words of a command line.
absl::Status OpenAddress(const std::string& address, const TemporaryPath& folder) {
  MINER_RETURN_IF_ERROR(folder.MakePrivateFolder());
  const std::filesystem::path page = folder.path() / "miner.html";
  MINER_RETURN_IF_ERROR(WriteOutputFile(
      page.string(), absl::StrCat(R"(<!doctype html><meta http-equiv="refresh" content="0;url=)",
                                  address, R"(">)")));
  return OpenInBrowser(page);
}

class ServeCommand final : public Command {
 public:
  [[nodiscard]] CommandHelp Help() const override {
    return {.name = "serve",
            .summary = "Open the workbench in your web browser, with a live board",
            .example =
                "miner serve\n"
                "opens the board. It needs no network, and runs until Ctrl-C."};
  }

  void Declare(Options& options) override {
    options.Number("port", port_,
                   absl::StrCat("The port on this machine; 0 is any that is free (default: ",
                                kUsualPort, " if it is free)"),
                   0, UINT16_MAX);
    options.Flag("no_open", no_open_, "Only print the address");
    engine_.Declare(options, EngineChoice::Default::kStockfish);
    syzygy_.Declare(options);
    online_.Declare(options);
  }

  absl::Status Run(Context& context) override {
    Equipment equipment{engine_.Get(), syzygy_.Get(context), context.settings().data_dir.value(),
                        online_.Get(context)};
    MINER_RETURN_IF_ERROR(context.Run(TryEquipmentRequest{equipment.engine, equipment.syzygy}));
    equipment.engine.is_required = false;  // A later fault is a warning on the page.
    auto listening = Server::Listen(context.workbench(), equipment, port_.value_or(kUsualPort));
    if (!listening.ok() && !port_) listening = Server::Listen(context.workbench(), equipment, 0);
    MINER_ASSIGN_OR_RETURN(const std::unique_ptr<Server> server, std::move(listening));
    const std::string address = server->Address();
    context.Print(context.json() ? JsonText(JsonDocument({{"address", address}})) : address + "\n");
    context.progress().Say("The workbench is at that address, until Ctrl-C.");
    const TemporaryPath folder(std::filesystem::temp_directory_path() / ("miner-" + UniqueName()));
    if (const absl::Status opened = no_open_ ? absl::OkStatus() : OpenAddress(address, folder);
        !opened.ok()) {
      context.progress().Warn(absl::StrCat("no browser was opened (", opened.message(),
                                           "); open the address yourself"));
    }
    return server->Run(context.stop());
  }

 private:
  std::optional<int> port_;
  bool no_open_ = false;
  EngineChoice engine_;
  SyzygyChoice syzygy_;
  OnlineChoice online_;
};

}  // namespace

std::unique_ptr<Command> MakeServeCommand() { return std::make_unique<ServeCommand>(); }

}  // namespace miner
