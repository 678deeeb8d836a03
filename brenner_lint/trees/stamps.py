"""Tells that a file is unchanged without reading it, by its size, times and inode, as git does."""

import hashlib
import os

# A file may change again within one tick of a coarse clock, and keep its stamp. FAT's is 2 s.
SETTLING_NANOSECONDS = 2 * 10**9


def stamp_of(status: os.stat_result, now: int) -> str | None:
    """None for a file that changed too lately. `now` is from before anything was read."""
    if now - max(status.st_ctime_ns, status.st_mtime_ns) < SETTLING_NANOSECONDS:
        return None
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def folder_stamp(location: str, now: int) -> str | None:
    """Of the files in a folder and the names of its folders. None if any is in doubt, or a link."""
    lines = []
    try:
        with os.scandir(location) as entries:
            for entry in entries:
                if entry.is_symlink():
                    return None
                stamp = "/" if entry.is_dir() else stamp_of(entry.stat(), now)
                if stamp is None:
                    return None
                lines.append(f"{entry.name}\0{stamp}")
    except OSError:
        return None
    return hashlib.blake2b(os.fsencode("\0".join(sorted(lines))), digest_size=16).hexdigest()
