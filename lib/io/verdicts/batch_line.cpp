#include "pegwise/io/verdicts/batch_line.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "pegwise/core/error.hpp"
#include "pegwise/core/text.hpp"
#include "pegwise/io/instance_file.hpp"
#include "pegwise/io/json_text.hpp"

namespace pegwise::io {
namespace {

constexpr std::array<std::string_view, 4> answer_keys{"answer", "plan", "moves", "response"};

/// The text of the answer's value. If the line is not JSON, the library will say so.
std::optional<std::string_view> find_answer(std::string_view line) {
  std::optional<std::string_view> answer;
  const auto take_after = [&](char sign) {
    const std::string_view rest = trim(line);
    line = rest.starts_with(sign) ? trim(rest.substr(1)) : "";
    const std::string_view value = line.substr(0, json_value_length(line));
    line.remove_prefix(value.size());
    return value;
  };
  for (std::string_view key = take_after('{'); key.size() > 1; key = take_after(',')) {
    const std::string_view value = take_after(':');
    if (value.empty() || std::ranges::count(answer_keys, lower_case(key.substr(1, key.size() - 2))) == 0)
      continue;
    if (answer) throw InputError("the line has two answers; keep one of answer, plan, moves and response");
    answer = value;
  }
  return answer;
}

}  // namespace

BatchLine::BatchLine(std::string_view line) : answer_(find_answer(line)) {
  if (answer_) {
    const std::string_view after(answer_->end(), line.end());
    object_ = parse_json(std::string(line.begin(), answer_->begin()).append("0").append(after), "the line");
  } else {
    object_ = parse_json(line, "the line");
  }
  if (!object_.is_object())
    throw InputError(R"(a line must be an object, such as {"instance": {"discs": 1}, "answer": "A C"})");
}

Json BatchLine::labels() const {
  Json labels = Json::object();
  for (const char* key : {"id", "name"}) {
    if (object_.contains(key)) labels[key] = object_[key];
  }
  return labels;
}

Description BatchLine::description() const {
  const auto nested = object_.find("instance");
  if (nested == object_.end() && object_.contains("metadata") &&
      object_["metadata"].contains("source_dataset"))
    return read_instance_text(json_line(object_["metadata"]), "the metadata");
  if (nested != object_.end() && nested->is_string()) {
    const auto& text = nested->get_ref<const std::string&>();
    return text.find_first_of("({") < text.size() ? read_instance_text(text, "the instance")
                                                  : read_instance_file(text);
  }
  if (nested != object_.end()) {
    return nested->contains("source_dataset") ? read_instance_text(json_line(*nested), "the instance")
                                              : description_from_json(*nested);
  }

  // The options stand beside the user's own fields. One that only resembles an option is refused, not lost.
  Json options = Json::object();
  for (const auto& [written, value] : object_.items()) {
    const std::string key = lower_case(trim(written));
    const auto has = [&](std::string_view part) { return key.find(part) != std::string::npos; };
    const bool exact = key == "from" || key == "to" || key == "size" || key == "graph" || key == "puzzle";
    if (exact || has("peg") || has("disc") || has("disk") || key == "start" || key == "goal")
      options[written] = value;
  }
  return description_from_json(options);
}

std::string BatchLine::answer() const {
  if (!answer_ || trim(*answer_) == "null") throw InputError(R"(the line has no "answer")");
  if (answer_->starts_with('"')) return unescape_json(answer_->substr(1, answer_->size() - 2));
  return std::string(*answer_);
}

}  // namespace pegwise::io
