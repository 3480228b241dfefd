from dataclasses import dataclass

from tools.api_reference import PAGE, Entry, members, reference, undescribed


def test_the_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run `make api`"


def test_every_public_name_has_a_docstring():
    assert list(undescribed()) == []


def test_an_automatic_or_missing_docstring_describes_nothing():
    @dataclass
    class Bare:
        size: int

        @property
        def double(self):
            return 2 * self.size

    assert Entry("Bare", Bare).description == ""
    assert [(member.name, member.description) for member in members(Bare)] == [("double", "")]
