"""The numbers of other packages, as answers and as arguments, and our own annotations."""

import inspect
import typing

import knight_verify as kv
import numpy as np
import pytest
from solutions import plain

SMALL = {"boards": "3-5", "moves": "0-30", "sample": 40}


class Index:
    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


class Tensor:
    """Like a 0-d array of JAX or PyTorch, it is no `numbers.Number`, and neither is `tensor[()]`."""

    shape = ()

    def __init__(self, value):
        self.value = value

    def __getitem__(self, _):
        return self

    def tolist(self):
        return self.value


def passes(value, **options):
    return kv.judge(lambda *_: value, boards=1, moves=0, **options).passed


def test_a_tensor_is_judged_by_its_value():
    assert kv.judge(lambda *case: Tensor(plain(*case)), **SMALL).to_dict() == kv.judge(plain, **SMALL).to_dict()
    assert (passes(Index(1)), passes(Index(2)), passes(Tensor(1j))) == (True, False, False)


def test_the_numbers_of_gmpy2_keep_every_bit():
    gmpy2 = pytest.importorskip("gmpy2")
    assert all(passes(one(1), ulps=0) for one in (gmpy2.mpfr, gmpy2.mpq, gmpy2.mpz))
    near = gmpy2.mpfr("0." + "9" * 40, 200)
    assert (passes(near, ulps=0), passes(near, rel=1e-39), passes(gmpy2.mpfr("nan"))) == (False, True, False)


@pytest.mark.parametrize("whole", [Index, Tensor, np.array, np.int32])
def test_any_whole_number_is_an_argument(whole):
    assert kv.exact(*map(whole, (3, 2, 0, 0))) == 1 / 16
    options = {"boards": 5, "sample": 9, "seed": 2, "ulps": 3, "max_failures": 1}
    ours = kv.judge(plain, moves=[whole(30)], **{name: whole(value) for name, value in options.items()})
    assert ours.to_dict() == kv.judge(plain, moves=30, **options).to_dict()


def test_numpy_booleans_are_flags_and_not_numbers():
    assert kv.judge(plain, boards=8, moves="0-30", all=np.True_, grid=np.False_).cases == 64 * 31
    for wrong in np.True_, np.array(8.0), np.array([8]):
        with pytest.raises(TypeError, match="board must be an int"):
            kv.exact(wrong, 1, 0, 0)


def test_every_annotation_evaluates():
    for item in (getattr(kv, name) for name in kv.__all__):
        members = [getattr(member, "fget", member) for _, member in inspect.getmembers(item)]
        functions = [it for it in (item, *members) if inspect.isfunction(it) and it.__annotations__]
        assert functions and all(map(typing.get_type_hints, functions))
    assert typing.get_type_hints(kv.Finding)["ulps"] is float
