#include "cli/manual/manual.h"

#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "chess/version.h"
#include "cli/parsing/settings.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

// With --rules if it is wanted, else the common options.
std::vector<Option> SharedOptions(bool rules) {
  Settings unused;
  Options options;
  DeclareSettings(options, unused, true);
  std::vector<Option> chosen;
  for (Option option : options.all()) {
    option.read = nullptr;
    if ((option.name == "--rules") == rules) chosen.push_back(std::move(option));
  }
  return chosen;
}

std::string OptionForm(const Option& option) {
  if (option.IsArgument() || option.IsFlag()) return option.name;
  return option.name + " " + option.value_name;
}

std::string Synopsis(const CommandEntry& command) {
  std::string text = "miner " + command.help.name;
  for (const Option& option : command.options) {
    if (!option.IsArgument()) continue;
    const std::string name = option.name + (option.repeats ? "..." : "");
    absl::StrAppend(&text, " ", option.required ? name : "[" + name + "]");
  }
  return text + " [OPTIONS]";
}

// The command line, and what it does.
std::pair<std::string, std::string> ExampleParts(const CommandHelp& help) {
  return absl::StrSplit(help.example, absl::MaxSplits('\n', 1));
}

std::string MarkdownText(const std::string& text) {
  return absl::StrReplaceAll(text, {{"|", "\\|"}, {"*", "\\*"}, {"<", "\\<"}, {"~", "\\~"}});
}

std::string MarkdownOptions(const std::vector<Option>& options) {
  std::string text = options.empty() ? "" : "| option | meaning |\n|---|---|\n";
  for (const Option& option : options) {
    absl::StrAppend(&text, "| `", absl::StrReplaceAll(OptionForm(option), {{"|", "\\|"}}), "` | ",
                    MarkdownText(option.help), " |\n");
  }
  return options.empty() ? text : text + "\n";
}

// A line of its own, which no leading dot or quote can turn into a request.
std::string RoffLine(const std::string& text) {
  return absl::StrCat(
      "\\&",
      absl::StrReplaceAll(text, {{"\\", "\\e"}, {"-", "\\-"}, {"'", "\\(aq"}, {"\n", "\n\\&"}}),
      "\n");
}

std::string RoffOptions(const std::vector<Option>& options) {
  std::string text;
  for (const Option& option : options) {
    absl::StrAppend(&text, ".TP\n.B\n",
                    RoffLine(absl::StrReplaceAll(OptionForm(option), {{"|", " | "}})),
                    RoffLine(option.help));
  }
  return text;
}

// Keys are "COMMAND" for the words that may follow it, and "COMMAND --OPTION" for a value's.
using CompletionTable = std::map<std::string, std::vector<std::string>>;

void AddOptionWords(const std::string& command, const std::vector<Option>& options,
                    CompletionTable& table) {
  for (const Option& option : options) {
    if (option.IsArgument()) continue;
    table[command].push_back(option.name);
    if (!option.IsFlag()) table[command + " " + option.name] = option.choices;
  }
}

}  // namespace

Manual GatherManual() {
  Manual manual{.commands = {}, .common_options = SharedOptions(/*rules=*/false)};
  for (const std::unique_ptr<Command>& command : AllCommands()) {
    Options options;
    command->Declare(options);
    CommandEntry entry{command->Help(), options.all()};
    for (Option& option : entry.options) option.read = nullptr;
    if (entry.help.takes_rules) entry.options.push_back(SharedOptions(/*rules=*/true).front());
    manual.commands.push_back(std::move(entry));
  }
  return manual;
}

std::string ManualMarkdown(const Manual& manual) {
  std::string text =
      "# Commands\n\n"
      "This page is the output of `miner manual`; to change it, change the command's declaration.\n"
      "The exit status is 0 for success, 2 for bad usage or input, and 1 for any other failure.\n"
      "Ctrl-C ends any command within a second. Finished tables are kept; the corpus, the saved "
      "runs\n"
      "and each output file change wholly or not at all.\n\n"
      "An output `FILE` of `-` takes the place of the printed report. A pipe, a device or an open\n"
      "stream such as `/dev/stdout` is added to, and a link is followed. A file that cannot be "
      "written\n"
      "fails the command, but costs none of its other output.\n\n"
      "| command | what it does |\n|---|---|\n";
  for (const CommandEntry& command : manual.commands) {
    const CommandHelp& help = command.help;
    absl::StrAppend(&text, "| [", help.name, "](#", absl::StrReplaceAll(help.name, {{" ", "-"}}),
                    ") | ", MarkdownText(help.summary), " |\n");
  }
  absl::StrAppend(&text, "\n## Options of every command\n\n",
                  MarkdownOptions(manual.common_options));
  for (const CommandEntry& command : manual.commands) {
    const auto [line, effect] = ExampleParts(command.help);
    absl::StrAppend(&text, "## ", command.help.name, "\n\n`", Synopsis(command), "`\n\n",
                    MarkdownText(command.help.summary), ".\n\n", MarkdownOptions(command.options),
                    "```sh\n", line, "\n```\n", MarkdownText(effect), "\n\n");
  }
  text.pop_back();
  return text;
}

std::string ManPage(const Manual& manual) {
  std::string commands;
  for (const CommandEntry& command : manual.commands) {
    const auto [line, effect] = ExampleParts(command.help);
    absl::StrAppend(&commands, ".SS\n", RoffLine(Synopsis(command)),
                    RoffLine(command.help.summary + "."), RoffOptions(command.options),
                    ".PP\nFor example,\n.B\n", RoffLine(line), RoffLine(effect));
  }
  return absl::StrReplaceAll(ToAbsl(ManPageFrame()),
                             {{"@VERSION@", Version()},
                              {"@OPTIONS@\n", RoffOptions(manual.common_options)},
                              {"@COMMANDS@\n", commands}});
}

std::string BashCompletion(const Manual& manual) {
  CompletionTable table = {{"miner", {"--help", "--version"}}};
  for (const CommandEntry& command : manual.commands) {
    std::string path = "miner";
    for (const absl::string_view word : absl::StrSplit(command.help.name, ' ')) {
      const std::string longer = absl::StrCat(path, " ", word);
      if (table.try_emplace(longer, 1, "--help").second) table[path].emplace_back(word);
      path = longer;
    }
    AddOptionWords(path, command.options, table);
    AddOptionWords(path, manual.common_options, table);
  }
  std::string rows;
  for (const auto& [key, words] : table) {
    absl::StrAppend(&rows, "    ['", key, "']='", absl::StrJoin(words, " "), "'\n");
  }
  return absl::StrReplaceAll(ToAbsl(CompletionFrame()), {{"    # @WORDS@\n", rows}});
}

}  // namespace miner
