/* The widest float type, which holds whatever float the solution returns.
   An old MinGW has __float128 without announcing it, and needs it, because its %La prints 0.5 as 0. */
#if (defined __x86_64__ && defined __SIZEOF_FLOAT128__) || (defined __MINGW32__ && !defined __clang__)
#define VERIFY_REAL_IS_QUAD
typedef __float128 verify_real;
#else
typedef long double verify_real;
#endif
