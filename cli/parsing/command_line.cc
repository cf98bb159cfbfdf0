// The only file that includes CLI11, which is slow to compile.
#include "cli/parsing/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "chess/notation/spelling.h"
#include "chess/version.h"
#include "platform/status.h"

namespace miner {
namespace {

// A command's place in the parser, with each declared option beside the parser's own.
struct BoundCommand {
  Command* command = nullptr;
  CLI::App* parser = nullptr;
  std::vector<std::pair<Option, const CLI::Option*>> options;
};

// CLI11 reads meaning into some words: "[a,b]" is a list, "--name=" lacks its value, and "{}", "%%"
// and "++" are signs of its own. A last character that no argument can hold keeps them as typed.
std::string Shielded(std::string word) {
  if (word.ends_with(']') || word.ends_with('=') || word.ends_with("{}") || word.ends_with("%%") ||
      word.ends_with("++")) {
    word += '\0';
  }
  return word;
}

std::string Unshielded(std::string word) {
  std::erase(word, '\0');
  return word;
}

// Shows values by their names alone: "--top N".
class HelpFormatter final : public CLI::Formatter {
 public:
  std::string make_option_opts(const CLI::Option* option) const override {
    const std::string value = option->get_type_name();
    return option->get_positional() || value.empty() ? "" : " " + value;
  }
};

CLI::App& Subcommand(CLI::App& parent, const std::string& name) {
  for (CLI::App* const child : parent.get_subcommands([](CLI::App*) { return true; })) {
    if (child->get_name() == name) return *child;
  }
  return *parent.add_subcommand(name, GroupSummary(name))->group("Commands")->footer("");
}

void BindOptions(const Options& options, const std::string& heading, BoundCommand& bound) {
  for (const Option& option : options.all()) {
    CLI::Option* parsed = nullptr;
    if (option.IsFlag()) {
      parsed = bound.parser->add_flag(option.name, option.help)->disable_flag_override();
    } else {
      parsed = bound.parser->add_option(option.name, CLI::callback_t(), option.help);
      parsed->type_name(option.value_name);
      if (option.repeats) parsed->take_all();
      if (option.repeats && option.IsArgument()) parsed->expected(1, -1)->allow_extra_args();
    }
    parsed->group(heading);
    bound.options.emplace_back(option, parsed);
  }
}

// Binding every command's options would take as long as solving four men does.
BoundCommand BindCommand(CLI::App& program, Command& command, Settings& settings,
                         std::span<const std::string> words) {
  const CommandHelp help = command.Help();
  const std::size_t space = help.name.find(' ');
  CLI::App* parser = &Subcommand(program, help.name.substr(0, space));
  if (space != std::string::npos) parser = &Subcommand(*parser, help.name.substr(space + 1));
  parser->description(help.summary);
  parser->footer("Example:\n  " + absl::StrReplaceAll(help.example, {{"\n", "\n  "}}));
  BoundCommand bound{&command, parser, {}};
  if (std::find(words.begin(), words.end(), help.name.substr(0, space)) == words.end())
    return bound;
  Options own;
  command.Declare(own);
  BindOptions(own, "Options", bound);
  Options shared;
  DeclareSettings(shared, settings, help.takes_rules);
  BindOptions(shared, "Common options", bound);
  return bound;
}

// Such as "--json=", which is the flag alone.
bool IsFlagWithEmptyValue(const std::string& word, std::span<const BoundCommand> commands) {
  for (const BoundCommand& command : commands) {
    for (const auto& [option, parsed] : command.options) {
      if (option.IsFlag() && word == option.name + "=") return true;
    }
  }
  return false;
}

absl::Status ReadValues(const Option& option, std::vector<std::string> values) {
  if (values.empty() && option.required) {
    return absl::InvalidArgumentError(absl::StrCat(option.name, " is required"));
  }
  if (option.IsFlag() && !values.empty()) values = {""};
  if (values.size() > 1 && !option.repeats) {
    return absl::InvalidArgumentError(absl::StrCat(option.name, " is given more than once"));
  }
  for (const std::string& value : values) {
    if (const absl::Status status = option.read(Unshielded(value)); !status.ok()) {
      return {status.code(), absl::StrCat(option.name, ": ", status.message())};
    }
  }
  return absl::OkStatus();
}

// The program, then the group if any, then the command, as far as the words named them.
std::vector<const CLI::App*> ChosenParsers(const CLI::App& program) {
  std::vector<const CLI::App*> chosen = {&program};
  while (!chosen.back()->get_subcommands().empty()) {
    chosen.push_back(chosen.back()->get_subcommands().front());
  }
  return chosen;
}

absl::Status UsageError(const CLI::App& program, const std::string& complaint) {
  std::string name;
  for (const CLI::App* const parser : ChosenParsers(program)) name += parser->get_name() + " ";
  return absl::InvalidArgumentError(absl::StrCat(complaint, "; see ", name, "--help"));
}

absl::Status RefuseStrayWords(const CLI::App& program) {
  for (const CLI::App* const parser : ChosenParsers(program)) {
    for (const std::string& stray : parser->remaining()) {
      const std::string word = Unshielded(stray);
      if (word == "--") continue;
      if (word.size() > 1 && word.starts_with('-')) {
        return UsageError(program, "there is no option " + Quoted(word));
      }
      const bool has_commands =
          !parser->get_subcommands([](const CLI::App*) { return true; }).empty();
      return UsageError(program, has_commands ? "there is no command " + Quoted(word)
                                              : Quoted(word) +
                                                    " is one argument too many (put "
                                                    "quotes around a value with spaces)");
    }
  }
  return absl::OkStatus();
}

// The common options may come before the command's name, but only commands know them.
void MoveLeadingSettingsBack(std::vector<std::string>& words) {
  Settings unused;
  Options shared;
  DeclareSettings(shared, unused, true);
  const std::vector<Option> known = shared.all();
  std::size_t count = 0;
  while (count < words.size()) {
    const std::string name = words[count].substr(0, words[count].find('='));
    const auto option = std::ranges::find(known, name, &Option::name);
    if (option == known.end()) break;
    count += option->IsFlag() || name != words[count] ? 1U : 2U;
  }
  if (count >= words.size()) return;
  std::rotate(words.begin(), words.begin() + static_cast<std::ptrdiff_t>(count),
              std::find(words.begin() + static_cast<std::ptrdiff_t>(count), words.end(), "--"));
}

// An option whose address may be left out must not take a file's name for it.
void SupplyAddresses(std::vector<std::string>& words, std::span<const BoundCommand> commands) {
  for (const BoundCommand& command : commands) {
    for (const auto& [option, parsed] : command.options) {
      if (option.usual_address.empty()) continue;
      const auto end = std::ranges::find(words, "--");
      const auto word = std::find(words.begin(), end, option.name);
      if (word != end && (word + 1 == end || word[1].find("://") == std::string::npos))
        *word += "=" + option.usual_address;
    }
  }
}

}  // namespace

absl::StatusOr<Invocation> ParseCommandLine(std::vector<std::string> words,
                                            std::span<const std::unique_ptr<Command>> commands,
                                            Settings& settings) {
  CLI::App program("A workbench for chess endgame studies.", "miner");
  program.allow_windows_style_options(false);  // A path may begin with a slash.
  program.formatter(std::make_shared<HelpFormatter>());
  program.get_formatter()->label("SUBCOMMAND", "COMMAND");
  program.get_formatter()->label("Positionals", "Arguments");
  program.allow_extras()->require_subcommand(0, 1);
  program.set_help_flag("-h,--help", "Show this help");
  program.footer("Each command has its own --help, with an example.");
  std::vector<BoundCommand> bound;
  for (const auto& command : commands)
    bound.push_back(BindCommand(program, *command, settings, words));
  program.set_version_flag("--version", std::string("miner ") + Version(), "Show the version");

  MoveLeadingSettingsBack(words);
  SupplyAddresses(words, bound);
  for (std::string& word : words) {
    if (!IsFlagWithEmptyValue(word, bound)) word = Shielded(word);
  }
  std::reverse(words.begin(), words.end());
  try {
    program.parse(words);
  } catch (const CLI::CallForHelp&) {
    const std::vector<const CLI::App*> chosen = ChosenParsers(program);
    const std::string group = chosen.size() > 2 ? " " + chosen[1]->get_name() : "";
    return Invocation{.text = chosen.back()->help(chosen.size() > 1 ? "miner" + group : "")};
  } catch (const CLI::CallForVersion& version) {
    return Invocation{.text = absl::StrCat(version.what(), "\n")};
  } catch (const CLI::ParseError& error) {
    return UsageError(program, error.what());
  }
  MINER_RETURN_IF_ERROR(RefuseStrayWords(program));

  const std::vector<const CLI::App*> chosen = ChosenParsers(program);
  Invocation invocation;
  for (const BoundCommand& candidate : bound) {
    if (std::find(chosen.begin(), chosen.end(), candidate.parser) == chosen.end()) continue;
    for (const auto& [option, parsed] : candidate.options) {
      MINER_RETURN_IF_ERROR(ReadValues(option, parsed->results()));
      Option& declared = invocation.options.emplace_back(option);
      for (const std::string& value : parsed->results())
        declared.given.push_back(Unshielded(value));
    }
    if (candidate.parser == chosen.back()) invocation.command = candidate.command;
  }
  if (invocation.command != nullptr) return invocation;
  return absl::InvalidArgumentError(absl::StrCat(
      "a command is needed\n\n", chosen.back()->help(chosen.size() > 1 ? "miner" : "")));
}

}  // namespace miner
