/* The widest float type, which holds whatever float the solution returns. */
#if defined __x86_64__ && defined __SIZEOF_FLOAT128__
#define VERIFY_REAL_IS_QUAD
typedef __float128 verify_real;
#else
typedef long double verify_real;
#endif
