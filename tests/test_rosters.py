import pytest

from gametree import GameTreeError
from gametree.course.worksheets.roster import read_roster

WITH_IDS = {
    "Moodle": 'First name,Surname,"ID number",Institution,"Email address"\nZoë,Lee,,,z@x.org\nBo,Ray,7,,b@x.org\n',
    "Canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (52)\n,,,,,Manual Posting\n    Points Possible,,,,,10.00\n"
        'Zoë Lee,11,,z@x.org,A,\nBo Ray,12,,b@x.org,A,3\n"Student, Test",13,,9f3a,A,\n'
    ),
    "Blackboard": '"Last Name"\t"First Name"\t"Username"\nLee\tZoë\tz@x.org\nRay\tBo\tb@x.org\nT\tP\tt_previewuser',
    "Classroom": "Last Name,First Name,Email Address,Q\nDate,,,1 May\nPoints,,,10\nLee,Zoë,z@x.org,\nRay,Bo,b@x.org,",
    "Excel": "sep=;\nClass list, spring;;\n;;\n;Vorname;Name;E-Mail\n;Zoe\u0308;Lee;Z@x.org\n;;;\n; Bo ;Ray;b@x.org\n",
    "no header": "Zoë Lee,z@x.org\nb@x.org,Bo\u00a0Ray\n",
    "twice listed": "Name,Email,Group\nZoë Lee,z@x.org,1\nBo Ray,b@x.org,1\nName,Email,Group\nZoë Lee,z@x.org,2",
}


@pytest.mark.parametrize("text", WITH_IDS.values(), ids=WITH_IDS)
def test_tables(text):
    assert [student[:2] for student in read_roster(text)[0]] == [("id z@x.org", "Zoë Lee"), ("id b@x.org", "Bo Ray")]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ann Lee\n\n  Bo Ray  \n李明", ["Ann Lee", "Bo Ray", "李明"]),
        ('Lee, Ann\n"Ray, Bo"\nKing, Martin, Jr.', ["Lee, Ann", "Ray, Bo", "King, Martin, Jr."]),
        ('Name\nLee, Ann\n"Ray, Bo"', ["Lee, Ann", "Ray, Bo"]),
        ("Group B:\n# late\n1,Ann Lee\n2,Bo Ray", ["Ann Lee", "Bo Ray"]),
        ("Student 1\nStudent 2\nTotal Eclipse", ["Student 1", "Student 2", "Total Eclipse"]),
        ("```\nName,ID\nAnn,1.0\nAnn,1\nTotal,2\n```", ["Ann"]),
        ("Email\na@x.org", ["a@x.org"]),
    ],
)
def test_lists(text, names):
    assert [student.name for student in read_roster(text)[0]] == names


def test_namesakes_get_a_sheet_each_and_a_note():
    students, notes = read_roster("Ann Lee\nann lee")
    assert [student.label for student in students] == ["Ann Lee", "ann lee (2)"] and "line 2" in notes[0]
    assert students[0] == read_roster("Ann Lee")[0][0] and students[0].stem.lower() != students[1].stem.lower()


@pytest.mark.parametrize(
    "name", ["../../x", "CON", "nul.txt", "a:b*?", "-rf", "𠀀" * 500, "...", "C:\\x", "x\u202e\x07y"]
)
def test_file_names_are_safe_everywhere(name):
    [student] = read_roster(name)[0]
    assert student.stem.replace("-", "").replace("_", "").isalnum() and student.stem[0].isalnum()
    assert len(student.stem.encode()) < 200 and student.stem.upper() not in ("CON", "NUL")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n,,\n", "no students"),
        ("Name,ID\n", "no students"),
        ("Name,ID\nAnn,1\nBo,1", "same ID"),
        ("Name,ID\nLee, Ann,1", "Line 2 .* more cells"),
        ("Name,ID\nAnn,1.23E+11", "rounded"),
        ("Ann Lee, Bo Ray, Cy Young", "Which part of line 1"),
        ("Nimi,Tunnus\nAnn,12345\nBo,12346", "heading or a student"),
        ("Nimi,Email\nAnn,a@x.org", "Which column"),
        ('"Ann\nBo', "quotation mark"),
        ("N\0a\0m\0e\0", "not UTF-8"),
        ("Ann\n" * 1001, "1,000 students"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_unclear_is_refused(text, cause):
    with pytest.raises(GameTreeError, match=cause):
        read_roster(text)
