#line 2 "the call of your function"
/* Follows the solution, whose macros may have redefined these words. */
#undef double
#undef long
long double verify_answer(long long verify_n, long long verify_k, long long verify_row, long long verify_col) {
    return FUNCTION(verify_n, verify_k, verify_row, verify_col);
}
