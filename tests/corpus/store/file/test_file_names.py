import pytest

from nuhara.corpus.store.store import Store


def test_two_spellings_of_one_file_name_share_a_working_copy(tmp_path):
    typed, from_finder = tmp_path / "m\u00fcller.nuhara", tmp_path / "Mu\u0308ller.nuhara"
    with Store.create(typed) as first:
        first.save()
        if not from_finder.exists():  # On a Mac it does.
            from_finder.hardlink_to(typed)
        with Store.open(from_finder) as second:
            assert second.file.database == first.file.database


def test_two_files_whose_names_are_spelt_alike_stay_apart(tmp_path):
    one, other = tmp_path / "m\u00fcller.nuhara", tmp_path / "Mu\u0308ller.nuhara"
    with Store.create(one) as first:
        if other.exists():
            pytest.skip("this disk takes them for one name")
        with Store.create(other) as second:
            assert second.project_id != first.project_id
