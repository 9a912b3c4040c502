#include "scene/report.hpp"

#include <algorithm>

#include "scene/limits.hpp"
#include "scene/text.hpp"

namespace veer {
namespace {

constexpr std::string_view severity_names[] = {"error", "warning", "note"};
constexpr std::size_t checkpoint_step = 4096;

/// Above any offset, also into UTF-16 that grew when it was decoded.
constexpr std::uint32_t first_source_origin = 0x80000000;

/// Text from a scene must not break the line, or act on a terminal.
void replace_control_characters(std::string& line) {
    const auto is_control = [](unsigned char byte) { return byte < 0x20 || byte == 0x7F; };
    std::replace_if(line.begin(), line.end(), is_control, '?');
}

}  // namespace

std::string to_string(const Diagnostic& diagnostic) noexcept try {
    std::string line = diagnostic.file;
    if (diagnostic.line != 0) {
        line += ":" + std::to_string(diagnostic.line) + ":" + std::to_string(diagnostic.column);
    }
    line += detail::concat({": ", severity_names[static_cast<int>(diagnostic.severity)], ": "});

    const bool has_both = !diagnostic.entity.empty() && !diagnostic.field.empty();
    const std::string subject = detail::concat({diagnostic.entity, has_both ? "." : "", diagnostic.field});
    if (!subject.empty()) line += subject + ": ";
    line += diagnostic.cause;
    if (!diagnostic.fix.empty()) line += "; " + diagnostic.fix;
    replace_control_characters(line);
    return line;
} catch (const std::exception&) {
    return "out of memory";
}

namespace detail {

std::uint32_t Report::add_source(std::string label) {
    sources_.push_back(std::move(label));
    return first_source_origin + static_cast<std::uint32_t>(sources_.size() - 1);
}

void Report::add(Severity severity, const Site& site, std::string_view cause, std::string_view fix) {
    std::size_t& count = counts_[static_cast<std::size_t>(severity)];
    if (count >= most_diagnostics) {
        ++count;
        return;
    }
    if (!seen_.emplace(site.origin, concat({site.field, ":", cause})).second) return;
    ++count;

    Diagnostic diagnostic{.severity = severity,
                          .file = file_,
                          .entity = shortened(site.entity),
                          .field = shortened(site.field),
                          .cause = std::string(cause),
                          .fix = std::string(fix)};
    if (site.origin < first_source_origin) {
        const Position position = locate(site.origin);
        diagnostic.line = position.line;
        diagnostic.column = position.column;
    } else if (site.origin != no_origin) {
        diagnostic.file = sources_[site.origin - first_source_origin];
    }
    findings_.push_back({site.origin, std::move(diagnostic)});
}

void Report::error(std::uint32_t origin, std::string_view entity, const Error& error) {
    const std::string_view message = error.cause();
    const std::size_t split = message.rfind("; ");
    const std::string_view fix = split == std::string_view::npos ? "" : message.substr(split + 2);
    add(Severity::error, {origin, entity, error.place()}, message.substr(0, split), fix);
}

std::vector<Diagnostic> Report::finish() {
    std::stable_sort(findings_.begin(), findings_.end(),
                     [](const Finding& a, const Finding& b) { return a.origin < b.origin; });
    std::vector<Diagnostic> diagnostics;
    diagnostics.reserve(findings_.size());
    for (Finding& finding : findings_) {
        diagnostics.push_back(std::move(finding.diagnostic));
    }
    for (std::size_t severity = 0; severity < counts_.size(); ++severity) {
        if (counts_[severity] <= most_diagnostics) continue;
        const std::string rest = std::to_string(counts_[severity] - most_diagnostics);
        diagnostics.push_back(
            {.severity = Severity::note,
             .file = file_,
             .cause = concat({rest, " more ", severity_names[severity], "s are not listed"})});
    }
    if (has_given_up()) {
        diagnostics.push_back(
            {.severity = Severity::note, .file = file_, .cause = "reading stopped after so many errors"});
    }
    return diagnostics;
}

Report::Position Report::locate(std::uint32_t origin) {
    const std::size_t offset = std::min<std::size_t>(origin, text_.size());
    const std::size_t checkpoint = offset / checkpoint_step;
    while (checkpoints_.size() <= checkpoint) {
        const std::size_t end = checkpoints_.size() * checkpoint_step;
        checkpoints_.push_back(advance(checkpoints_.back(), end - checkpoint_step, end));
    }
    return advance(checkpoints_[checkpoint], checkpoint * checkpoint_step, offset);
}

Report::Position Report::advance(Position position, std::size_t from, std::size_t to) const {
    for (std::size_t index = from; index < to; ++index) {
        const char byte = text_[index];
        if (byte == '\n' || (byte == '\r' && text_.substr(index + 1, 1) != "\n")) {
            position = {position.line + 1, 1};
        } else if (!continues_character(byte)) {
            ++position.column;
        }
    }
    return position;
}

}  // namespace detail
}  // namespace veer
