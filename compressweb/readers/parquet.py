"""Parquet, a few rows at a time."""

from collections.abc import Iterator
from typing import Any

import orjson
lazy import pyarrow
lazy from pyarrow import ArrowException, parquet

from compressweb.readers import limits
from compressweb.readers.grids import check_width
from compressweb.readers.options import ReadOptions
from compressweb.readers.sources import Member
from compressweb.readers.table import Row, Table, flatten
from engine.errors import InputError

_BATCH = 128


def read_parquet(member: Member, options: ReadOptions) -> Iterator[Table]:
    def rows() -> Iterator[Row]:
        try:
            file = parquet.ParquetFile(member.stream, buffer_size=2**20, pre_buffer=False)
            check_width(len(file.schema_arrow), member.name)
            number, allowance = 0, limits.unpacked_bytes(member.size)
            for batch in file.iter_batches(_BATCH, use_threads=False):
                if (allowance := allowance - batch.nbytes) < 0:
                    raise InputError(f"{member.name} unpacks to more than is allowed for its size.")
                for record in orjson.loads(orjson.dumps(_records(batch), _as_text)):
                    number += 1
                    yield number, flatten(record)
        except InputError:
            raise
        except (ArrowException, OSError, OverflowError, ValueError) as error:
            raise InputError(f"{member.name} is damaged or is not Parquet ({error}).") from error

    yield Table(rows, unit="row")


def _records(batch: Any) -> Any:
    """Python's times stop at microseconds, and pyarrow will not drop the rest unasked."""
    coarser = {"time64[ns]": pyarrow.time64("us"), "duration[ns]": pyarrow.duration("us")}
    for number, field in enumerate(batch.schema):
        if getattr(field.type, "unit", "") == "ns":
            kind = coarser.get(str(field.type)) or pyarrow.timestamp("us", field.type.tz)
            batch = batch.set_column(number, field.name, batch[number].cast(kind, safe=False))
    return batch.to_pylist()


def _as_text(value: object) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)
