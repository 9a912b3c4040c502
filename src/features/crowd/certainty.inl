// Truth values that are known when compiling. A formula that is given them sheds the work that they rule out,
// and keeps its bits. See rules.inl for how this file is included.

/// The truth values that go with the vector type V.
template <class V>
using Truth = decltype(typename V::Scalar{} < typename V::Scalar{});

struct Always {};
struct Never {};

template <class T>
concept Uncertain = !std::same_as<T, Always> && !std::same_as<T, Never>;

// clang-format off
inline Never operator!(Always) { return {}; }
inline Always operator!(Never) { return {}; }
template <class T> T operator&&(Always, const T& b) { return b; }
template <class T> Never operator&&(Never, const T&) { return {}; }
template <Uncertain T> T operator&&(const T& a, Always) { return a; }
template <Uncertain T> Never operator&&(const T&, Never) { return {}; }
template <class T> Always operator||(Always, const T&) { return {}; }
template <class T> T operator||(Never, const T& b) { return b; }
template <Uncertain T> T operator||(const T& a, Never) { return a; }
template <class N> N select(Always, const N& yes, const N&) { return yes; }
template <class N> N select(Never, const N&, const N& no) { return no; }
template <class N> N only_if(Always, const N& yes) { return yes; }
template <class N> N only_if(Never, const N&) { return N(0); }
// clang-format on
