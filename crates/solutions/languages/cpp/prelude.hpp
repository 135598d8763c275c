// What a C++ solution may use without including it.
#include <verify/prelude.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <functional>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#if __cplusplus > 201402L
#include <optional>
#endif

#if __cplusplus > 202002L
#include <bit>
#include <complex>
#include <numbers>
#include <random>
#include <span>
#include <string_view>
#include <valarray>
#include <variant>
#if __has_include(<ranges>)
#include <ranges>
#endif
#endif
