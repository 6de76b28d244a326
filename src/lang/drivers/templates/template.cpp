// Calls a C++ function. Compiling takes seconds, so it is done once, and each line of calls is read as data.

#include "main.cpp"

// Naming it in a lambda keeps its default arguments and overloads, and makes a call that does not fit no error.
auto caddie_at_once = [](auto &...all) -> decltype((caddie_answer)(all...)) { return (caddie_answer)(all...); };
auto caddie_curried = [](auto &first, auto &...rest) -> decltype((caddie_answer)(first)(rest...)) {
    return (caddie_answer)(first)(rest...);
};
auto caddie_declared = [](auto probe) -> decltype(declared(probe, caddie_answer)) { return {}; };

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <list>
#include <string>
#include <tuple>
#include <vector>

namespace caddie {
using std::is_same_v, std::size_t, std::string, std::vector;

template <class... Each> struct Types {};
template <class... Left, class... Right> Types<Left..., Right...> operator+(Types<Left...>, Types<Right...>);
template <class Result, class... Each> Types<Each...> parameters(Result (*)(Each...));
template <class Function> auto declared(Types<>, Function function) -> decltype(parameters(+function));
template <class Type> constexpr bool is_char = sizeof(Type) == 1 && std::is_integral_v<Type> && !is_same_v<Type, bool>;

// How lists and texts are passed, in the order of the row's `ways`.
enum Way { plain, then_length, length_first, range, pointer_alone, linked, stream, one_length_last, one_length_first };
constexpr Way DECLARED_WAYS[] = {plain, then_length, length_first, range, one_length_last, one_length_first};
enum class Kind { number, text, list, length, end };
struct Value { Kind kind; string token{}; vector<Value> items{}; };
struct Unfit {};
struct Screen : std::ostream { Screen() : std::ostream(std::cout.rdbuf()) {} Screen(Screen &&) : Screen() {} };
constexpr size_t ROOM = 4096;

// What the call in hand was given pointers to, and how many items are there.
vector<std::pair<void *, size_t>> blocks;

Value read(FILE *from) {
    int next = getc(from);
    Value value{next == '{' ? Kind::list : next == '"' ? Kind::text : Kind::number};
    if (value.kind == Kind::number) {
        for (; next != ',' && next != '}'; next = getc(from)) value.token += next;
        ungetc(next, from);
    }
    while (value.kind == Kind::text && (next = getc(from)) != '"') {
        if (next == '\\') fscanf(from, "%3o", &next);
        value.token += next;
    }
    while (value.kind == Kind::list && (next = getc(from)) != '}') {
        if (next != ',') ungetc(next, from), value.items.push_back(read(from));
    }
    return value;
}

template <class Item> vector<Value> items_of(const Value &value) {
    if (value.kind != Kind::list && !(value.kind == Kind::text && is_char<Item>)) throw Unfit{};
    vector<Value> items = value.items;
    for (char letter : value.token) items.push_back({Kind::text, string(1, letter)});
    return items;
}

template <class Type> Type as(const Value &value) {
    if constexpr (is_char<Type>) {
        if (value.kind == Kind::text && value.token.size() == 1) return value.token[0];
    } else if constexpr (std::is_arithmetic_v<Type>) {
        const bool is_float = std::is_floating_point_v<Type>;
        long double number = is_float ? strtod(value.token.c_str(), 0) : strtold(value.token.c_str(), 0);
        if ((value.kind == Kind::number || value.kind == Kind::length) && (is_float || Type(number) == number)) return number;
    } else if constexpr (std::is_pointer_v<Type> && requires(Type start) { +start + 1; requires !std::is_array_v<std::remove_pointer_t<Type>>; }) {
        using Item = std::remove_cvref_t<std::remove_pointer_t<Type>>;
        if (value.kind == Kind::end && !blocks.empty()) return static_cast<Item *>(blocks.back().first) + blocks.back().second;
        vector<Value> items = items_of<Item>(value);
        // Zeros follow, which end a text and are room for a result.
        auto *start = static_cast<Item *>(calloc(items.size() * 4 + ROOM, sizeof(Item)));
        for (size_t at = 0; at < items.size(); at++) new (start + at) Item(as<Item>(items[at]));
        blocks.push_back({start, items.size()});
        return start;
    } else if constexpr (requires { typename Type::second_type; }) {
        if (value.items.size() == 2) return {as<std::remove_cv_t<typename Type::first_type>>(value.items[0]), as<typename Type::second_type>(value.items[1])};
    } else if constexpr (requires(Type all) { all.insert(all.end(), *all.begin()); }) {
        Type all;
        for (auto &item : items_of<typename Type::value_type>(value)) all.insert(all.end(), as<typename Type::value_type>(item));
        return all;
    } else if constexpr (requires(Type all) { all.cshift(0); }) {
        const auto items = as<vector<typename Type::value_type>>(value);
        return Type(items.data(), items.size());
    }
    throw Unfit{};
}

template <class Type> string json(const Type &value);

template <class Place> string listed(Place start, Place end) {
    using Item = std::remove_cvref_t<decltype(*start)>;
    string text;
    for (char escape[8]; start != end; ++start) {
        if constexpr (!is_char<Item>) text += (text.empty() ? "" : ",") + json(*start);
        else if (unsigned char byte = *start; byte >= ' ' && byte != '"' && byte != '\\') text += byte;
        else text.append(escape, sprintf(escape, "\\u%04x", byte));
    }
    return is_char<Item> ? '"' + text + '"' : '[' + text + ']';
}

template <class Type> string json(const Type &value) {
    if constexpr (is_same_v<Type, bool> || is_same_v<Type, vector<bool>::reference>) return value ? "true" : "false";
    else if constexpr (is_char<Type>) return listed(&value, &value + 1);
    else if constexpr (requires(char *digits) { std::to_chars(digits, digits, +value); }) {
        char digits[64];
        string shown(digits, std::to_chars(digits, digits + 64, +value).ptr);
        return value - value == 0 ? shown : "{\"$\":\"" + shown + "\"}";
    } else if constexpr (std::is_convertible_v<Type, const char *>) return value ? json(string(value)) : "null";
    else if constexpr (requires { value.begin() != value.end(); }) return listed(value.begin(), value.end());
    else if constexpr (requires { std::tuple_size<Type>::value; })
        return std::apply([](auto &first, auto &...rest) { return (('[' + json(first)) + ... + (',' + json(rest))) + ']'; }, value);
    else if constexpr (std::is_pointer_v<Type> && requires { value + 1; }) {
        for (auto [start, length] : blocks) if (start == value) return listed(value, value + length);
    }
    return R"({"$":"a value that has no length or no literal"})";
}

template <class Type> string returned(const Type &result) {
    if constexpr (std::is_scalar_v<Type>) return json(result) + (result ? ",1" : ",0");
    else return json(result) + ",null";
}

// The last parameters that are given no value are where the result is left, or a stream to print it on. A pointer
// there is taken to get as many items as the first argument has, or says.
template <class Call, class... Held> string attempt(const vector<Value> &given) {
    size_t at = 0;
    auto next = [&]<class Type>(Types<Type>) -> Type {
        if (at++ < given.size()) return as<Type>(given[at - 1]);
        if constexpr (std::is_pointer_v<Type>) {
            const size_t length = given.empty() ? 0 : given[0].kind == Kind::number ? atol(given[0].token.c_str()) : given[0].items.size();
            Type room = as<Type>({Kind::list});
            blocks.back().second = length <= ROOM ? length : 0;
            return room;
        } else return {};
    };
    std::tuple<Held...> held{next(Types<Held>{})...};
    string result = "null,null", left, parts;
    if constexpr (std::is_void_v<decltype(std::apply(Call{}, held))>) std::apply(Call{}, held);
    else result = returned(std::apply(Call{}, held));
    auto note = [&](auto &value) {
        if constexpr (is_same_v<decltype(value), Screen &>) result = "null,null";
        else if (at + 1 == sizeof...(Held) && at == given.size()) result = returned(value);
        else if (at >= given.size()) result = '[' + (parts += (parts.empty() ? "" : ",") + json(value)) + "],null";
        else if (given[at].kind < Kind::length) left += (left.empty() ? "" : ",") + json(value);
        at++;
    };
    at = 0, std::apply([&](auto &...each) { (note(each), ...); }, held);
    return '[' + result + ",[" + left + "]]";
}

struct Offer { Way way; size_t groups, values; string (*attempt)(const vector<Value> &); };
vector<Offer> offers;
using AtOnce = decltype(caddie_at_once);

template <class Type> using Stored = std::conditional_t<is_same_v<Type, std::ostream &>, Screen, std::decay_t<Type>>;

template <class Call, class... Held> void offer(Way way, Types<Held...>, size_t values = sizeof...(Held)) {
    if constexpr (std::is_invocable_v<Call, Stored<Held> &...> && (std::is_move_constructible_v<Stored<Held>> && ...))
        offers.push_back({way, is_same_v<Call, AtOnce> ? 1u : 2u, values, attempt<Call, Stored<Held>...>});
}

template <class Type> constexpr bool is_place = std::is_reference_v<Type> || std::is_pointer_v<Type>;

// Its own parameters, less any number of the last ones, which may have defaults.
template <class... Taken> void offer_declared(Types<Taken...> taken, Types<>) {
    for (Way way : DECLARED_WAYS) offer<AtOnce>(way, taken);
}

template <class... Taken, class Next, class... Rest> void offer_declared(Types<Taken...> taken, Types<Next, Rest...>) {
    offer_declared(Types<Taken..., Next>{}, Types<Rest...>{});
    offer_declared(taken, Types<>{});
    if constexpr (sizeof...(Rest) == 0 ? is_place<Next> : (std::is_reference_v<Next> && ... && std::is_reference_v<Rest>))
        for (Way way : DECLARED_WAYS) offer<AtOnce>(way, Types<Taken..., Next, Rest...>{}, sizeof...(Taken));
}

template <class All> using Start = typename All::value_type *;

template <Way way, class Type> auto passed() {
    if constexpr (way == plain || std::is_scalar_v<Type>) return Types<Type>{};
    else if constexpr (way == then_length) return Types<Start<Type>, int>{};
    else if constexpr (way == length_first) return Types<int, Start<Type>>{};
    else if constexpr (way == range) return Types<Start<Type>, Start<Type>>{};
    else if constexpr (way == pointer_alone || way >= one_length_last) return Types<Start<Type>>{};
    else return Types<std::list<typename Type::value_type>>{};
}

constexpr bool is_declared = std::is_invocable_v<decltype(caddie_declared), Types<>>;

template <class Result, class... Held> void offer_guessed(Way way, Types<Held...> held) {
    if constexpr (sizeof...(Held) > 1) offer<decltype(caddie_curried)>(way, held);
    if constexpr (!is_declared) {
        offer<AtOnce>(way, held);
        if constexpr (!std::is_invocable_v<AtOnce, Held &..., Result>) offer<AtOnce>(way, Types<Held..., Result>{}, sizeof...(Held));
    }
}

template <int way, class Result, class... Given> void guess() {
    using Passed = decltype((Types<>{} + ... + passed<Way(way), Given>()));
    constexpr int lists = (0 + ... + !std::is_scalar_v<Given>);
    if constexpr (way == stream) offer<AtOnce>(stream, Types<Given..., std::ostream &>{}, sizeof...(Given));
    else if constexpr (way != plain && lists < (way < one_length_last ? 1 : 2)) return;
    else if constexpr (way == one_length_last) offer_guessed<Result>(Way(way), decltype(Passed{} + Types<int>{}){});
    else if constexpr (way == one_length_first) offer_guessed<Result>(Way(way), decltype(Types<int>{} + Passed{}){});
    else offer_guessed<Result>(Way(way), Passed{});
}

string answer(const Value &call) {
    const Way way = Way(as<int>(call.items[0]));
    const vector<Value> &groups = call.items[1].items;
    vector<Value> given, lengths;
    for (auto &group : groups) for (auto &value : group.items) {
        const Value length{Kind::length, std::to_string(value.token.size() + value.items.size())};
        if (value.kind != Kind::number && way == length_first) given.push_back(length);
        given.push_back(value);
        if (value.kind != Kind::number && (way == then_length || way == range)) given.push_back(way == range ? Value{Kind::end} : length);
        if (value.kind != Kind::number && way >= one_length_last) lengths.push_back(length);
    }
    bool are_even = lengths.size() > 1;
    for (auto &length : lengths) are_even &= length.token == lengths[0].token;
    if (are_even) given.insert(way == one_length_last ? given.end() : given.begin(), lengths[0]);
    else if (way >= one_length_last) return R"({"unfit":"they are not several lists of one length"})";
    for (auto &offer : offers) try {
        for (; !blocks.empty(); blocks.pop_back()) free(blocks.back().first);
        if (offer.way == way && offer.groups == groups.size() && offer.values == given.size()) return offer.attempt(given);
    } catch (Unfit) {
    } catch (const std::exception &error) {
        return "{\"error\":" + json(string("it threw: ") + error.what()) + '}';
    }
    return R"({"unfit":"they do not fit its parameters"})";
}

void reply(const string &text) { printf("%c\x1e%s%s\n", 0, getenv("CADDIE_MARK"), text.c_str()), fflush(stdout); }
} // namespace caddie

int main() {
    using namespace caddie;
    [](auto probe) {
        if constexpr (is_declared) offer_declared(probe, caddie_declared(probe));
    }(Types<>{});
#include "guesses.txt"
    reply(offers.empty() && !is_declared ? "{}" : R"({"entries":[{}],"restart":true})");
    for (FILE *calls = fdopen(3, "r"); getc(calls) == ' '; getc(calls)) {
        const Value line = caddie::read(calls);
        reply(line.kind == Kind::text ? line.token : caddie::answer(line));
    }
}
