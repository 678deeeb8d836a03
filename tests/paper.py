"""A small manuscript, with a library of one work and a copy of it."""

from tests.project import Project

SOURCE = "We weighed twelve jars. The dough rose in an hour, and it did not sink again."
BIB = "@article{rye, title={Young rye}, doi={10.5555/rye}}\n"


def write(project, *sentences, path="a.md"):
    project.write(path, "\n\n".join(["---\nbibliography: r.bib\n---", *sentences]) + "\n")


def clone_of(project):
    project.git("clone", ".", other := project.root.parent / "other")
    return Project(other)


def with_paper(project):
    project.write("r.bib", BIB)
    project.write(".gitignore", "sources/\n")
    project.write("sources/doi_10.5555_rye.txt", SOURCE)
    write(project, 'It says "the dough rose in an hour" [@rye].')
    return project
