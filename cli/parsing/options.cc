#include "cli/parsing/options.h"

#include "absl/strings/str_split.h"
#include "cli/output/output_file.h"

namespace miner {

bool Option::IsInput() const {
  for (const absl::string_view word : absl::StrSplit(IsArgument() ? name : value_name, '|')) {
    if (word == "FILE" || word == "PATH" || word == "FEN" || word == "POSITION") return !is_output;
  }
  return false;
}

void Options::OutputFile(const std::string& name, std::string& target, std::string help) {
  outputs_.insert(name);
  Custom(name, "FILE", std::move(help), [&target](const std::string& path) {
    target = path;
    return CheckOutputPath(path);
  });
}

void Options::HtmlFile(std::string& target) {
  OutputFile("html", target, "Write a page with playable diagrams; it needs no network");
}

std::vector<Option> Options::all() const {
  std::vector<Option> options;
  for (const Field& field : fields()) {
    options.push_back({field, outputs_.contains(field.name)});
    if (!field.IsArgument()) options.back().name = OptionName(field.name);
  }
  return options;
}

}  // namespace miner
