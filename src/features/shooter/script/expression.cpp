#include "features/shooter/script/expression.hpp"

#include <algorithm>
#include <array>

#include "math/number_text.hpp"
#include "math/scalar.hpp"
#include "math/trig.hpp"
#include "math/try.hpp"

namespace veer::detail {
namespace {

constexpr std::size_t longest_expression = 1000;
constexpr int deepest_brackets = 20;

/// Recursive descent: a sum of products of factors.
class ExpressionParser {
public:
    ExpressionParser(std::string_view text, std::vector<Term>& terms) : text_(text), terms_(terms) {}

    Status parse() {
        VEER_TRY(sum());
        return peek().empty() ? Status() : expected("one of + - * / %");
    }

private:
    using Kind = Term::Kind;

    /// The next character after any blanks; empty at the end.
    std::string_view peek() {
        at_ = min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
        return text_.substr(at_, 1);
    }

    bool take(std::string_view sign) {
        if (peek() != sign) return false;
        ++at_;
        return true;
    }

    std::string_view take_all(std::string_view allowed) {
        const std::size_t start = at_;
        at_ = min(text_.find_first_not_of(allowed, at_), text_.size());
        return text_.substr(start, at_ - start);
    }

    Error expected(std::string_view what) const {
        if (at_ == text_.size()) return {ErrorCode::invalid_argument, {}, {"needs ", what, " at its end"}};
        return {ErrorCode::invalid_argument, {}, {"needs ", what, " at character ", NumberText(at_ + 1)}};
    }

    Status sum() {
        VEER_TRY(product());
        while (peek() == "+" || peek() == "-") {
            const Kind kind = text_[at_++] == '+' ? Kind::add : Kind::subtract;
            VEER_TRY(product());
            terms_.push_back({kind});
        }
        return {};
    }

    Status product() {
        VEER_TRY(factor());
        while (peek() == "*" || peek() == "/" || peek() == "%") {
            const char sign = text_[at_++];
            VEER_TRY(factor());
            terms_.push_back({sign == '*' ? Kind::multiply : (sign == '/' ? Kind::divide : Kind::remainder)});
        }
        return {};
    }

    Status factor() {
        bool is_negated = false;
        while (peek() == "-" || peek() == "+") {
            is_negated = is_negated != (text_[at_++] == '-');
        }
        VEER_TRY(atom());
        if (is_negated) terms_.push_back({Kind::negate});
        return {};
    }

    Status atom() {
        if (take("$")) return variable();
        if (peek() == "(") return brackets(1);
        const std::size_t start = at_;
        const std::string_view name = take_all(letters);
        if (name.empty()) return number();
        constexpr std::string_view names[] = {"sin", "cos", "min", "max"};
        constexpr Kind kinds[] = {Kind::sine, Kind::cosine, Kind::least, Kind::greatest};
        const auto found = static_cast<std::size_t>(std::ranges::find(names, name) - names);
        if (found == std::size(names)) {
            at_ = start;
            return expected("a number, a $variable, sin, cos, min or max");
        }
        VEER_TRY(brackets(found < 2 ? 1 : 2));
        terms_.push_back({kinds[found]});
        return {};
    }

    Status brackets(int arguments) {
        if (!take("(")) return expected("(");
        if (++depth_ > deepest_brackets) {
            return Error(ErrorCode::limit_exceeded, {},
                         {"may have at most ", NumberText(deepest_brackets), " brackets within each other"});
        }
        VEER_TRY(sum());
        if (arguments == 2) {
            if (!take(",")) return expected("a comma");
            VEER_TRY(sum());
        }
        --depth_;
        return take(")") ? Status() : expected(")");
    }

    Status variable() {
        const std::size_t start = at_ - 1;
        const std::string_view name = take_all(letters);
        if (name == "rand" || name == "rank" || name == "index") {
            terms_.push_back({name == "rand" ? Kind::random : (name == "rank" ? Kind::rank : Kind::index)});
            return {};
        }
        const double which = name.empty() ? value_of(take_all(digits)) : 0;
        if (which < 1 || which > most_parameters) {
            at_ = start;
            return expected("$rand, $rank, $index or $1 to $32");
        }
        terms_.push_back({Kind::parameter, static_cast<std::uint32_t>(which) - 1});
        return {};
    }

    static double value_of(std::string_view numerals, double before = 0) {
        for (const char digit : numerals) {
            before = before * 10 + (digit - '0');
        }
        return before;
    }

    /// The nearest double, for up to 15 digits.
    Status number() {
        const std::size_t start = at_;
        const std::string_view whole = take_all(digits);
        std::string_view fraction;
        if (text_.substr(at_, 1) == ".") {
            ++at_;
            fraction = take_all(digits).substr(0, 22);
        }
        const double value =
            value_of(fraction, value_of(whole)) / value_of(zeros.substr(0, fraction.size()), 1);
        if ((whole.empty() && fraction.empty()) || value > 1e9) {
            at_ = start;
            return expected(value > 1e9 ? "a number of at most 1000000000" : "a number, a $variable or (");
        }
        terms_.push_back({.number = value});
        return {};
    }

    static constexpr std::string_view digits = "0123456789";
    static constexpr std::string_view zeros = "0000000000000000000000";
    static constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";

    std::string_view text_;
    std::vector<Term>& terms_;
    std::size_t at_ = 0;
    int depth_ = 0;
};

/// With the sign of `dividend`.
double remainder_of(double dividend, double divisor) {
    const double quotient = tamed(dividend / divisor);
    return dividend - divisor * (quotient < 0 ? -floor(-quotient) : floor(quotient));
}

double value_of_leaf(const Term& term, const Variables& variables) {
    if (term.kind == Term::Kind::number) return term.number;
    if (term.kind == Term::Kind::random) return variables.random();
    if (term.kind == Term::Kind::rank) return variables.rank;
    if (term.kind == Term::Kind::index) return variables.index;
    return term.parameter < variables.parameters.size() ? variables.parameters[term.parameter] : 0;
}

double applied(Term::Kind kind, double value) {
    if (kind == Term::Kind::negate) return -value;
    const SinCos<double> turn = sin_cos(tamed(value) * (pi<double> / 180));
    return kind == Term::Kind::sine ? turn.sin : turn.cos;
}

double applied(Term::Kind kind, double left, double right) {
    if (kind == Term::Kind::add) return left + right;
    if (kind == Term::Kind::subtract) return left - right;
    if (kind == Term::Kind::multiply) return left * right;
    if (kind == Term::Kind::divide) return tamed(left / right);
    if (kind == Term::Kind::remainder) return remainder_of(left, right);
    return kind == Term::Kind::least ? min(left, right) : max(left, right);
}

}  // namespace

Status parse_expression(std::string_view text, std::vector<Term>& terms) {
    if (text.size() > longest_expression) {
        return Error(ErrorCode::limit_exceeded, {},
                     {"may be at most ", NumberText(longest_expression), " characters long"});
    }
    return ExpressionParser(text, terms).parse();
}

double evaluate(std::span<const Term> terms, const Variables& variables) {
    // At each level of brackets a sum, a product and a first argument may be waiting.
    std::array<double, std::size_t{3} * (deepest_brackets + 2)> waiting;
    std::size_t count = 0;
    double value = 0;
    for (const Term& term : terms) {
        if (term.kind < Term::Kind::negate) {
            waiting[count++] = value;
            value = value_of_leaf(term, variables);
        } else {
            value = term.kind < Term::Kind::add ? applied(term.kind, value)
                                                : applied(term.kind, waiting[--count], value);
        }
    }
    return tamed(value);
}

}  // namespace veer::detail
