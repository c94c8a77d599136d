import io

import numpy as np
import pandas as pd
import pytest
from scipy.io import wavfile

from situcrete import InputError, measure_modulus
from situcrete.modulus.read.channels import leading_edge, named_channel, receiver_and_sender
from situcrete.modulus.read.formats import read_channels
from situcrete.modulus.record import Record
from situcrete.modulus.settings import ModulusSettings

VALUES = [0.5, -1.25, 2.0, 0.75, -0.5]
MICROSECONDS = [-1.0, -0.5, 0.0, 0.5, 1.0]


def read(tmp_path, content, settings=None):
    path = tmp_path / "record.dat"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_channels(path, settings or ModulusSettings())


def lines(form, scale=1.0, end="\n"):
    return "".join(form.format(t * scale, v) + end for t, v in zip(MICROSECONDS, VALUES, strict=True))


@pytest.mark.parametrize(
    "content",
    [
        lines("{},{}", 1e-6),
        lines("  {:e}   {}", 1e-6),
        lines("{}, {}", 1e-6),
        "Beam 4\n" + lines("{},{}", 1e-6),
        lines("{} {}", 1e-6).replace(".", ","),
        lines("{}\t{}", 1e-6, "\r"),
        "time (us),V\n" + lines("{},{}"),
        "time (us),V\nn/a,n/a\n" + lines("{},{}"),
        "V,Time (us)\n" + lines("{1},{0}"),
        "time (us) signal (V)\n" + lines("{} {}"),
        "# time (microsecs), Volts\r\n" + lines("{},{}", end="\r\n"),
        "\ufefft_ms,V\n" + lines("{},{}", 1e-3) + "\n\n",
        "My test\n\nTime [ns],V\n" + lines("{},{},", 1e3) + ",,\n",
        '"time (us)","V"\n' + lines('"{}","{}"'),
        ("Zeit (µs);Spannung\n" + lines("{};{}").replace(".", ",")).encode("cp1252"),
        ("time (µs)\tV\n" + lines("{}\t{}")).encode("utf-16"),
        "Time,Channel A\n(us),(mV)\n\n" + lines("{},{}"),
        "Record Length,5,,-1e-6,0.5,\nSample Interval,5e-7,,-5e-7,-1.25,\n"
        ",,,0,2,\n,,,5e-7,0.75,\n,,,1e-6,-0.5,\n",
    ],
)
def test_every_spelling_of_a_record_reads_the_same(tmp_path, content):
    (record,) = read(tmp_path, content)
    assert record.values.tolist() == VALUES
    assert (record.start, record.interval) == pytest.approx((-1e-6, 5e-7))


def test_a_record_without_times_needs_the_sample_rate(tmp_path):
    with pytest.raises(InputError, match="sample_rate"):
        read(tmp_path, "1\n3\n2\n")
    assert read(tmp_path, "1\n3\n2\n", ModulusSettings(sample_rate=1e6))[0].interval == pytest.approx(1e-6)
    assert read(tmp_path, lines("{},{}"), ModulusSettings(time_unit="us"))[0].interval == pytest.approx(5e-7)


def test_a_lost_sample_does_not_shift_the_rest(tmp_path):
    (record,) = read(tmp_path, "".join(f"{t},{t}\n" for t in range(100) if t != 40))
    assert record.values == pytest.approx(record.time)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("time,V\n", "empty"),
        ("0,1\n1,2\n2,oops\n3,1\n", 'row 3: "oops"'),
        ("0,1\n1,2\n2,1\n0,1\n1,2\n3,0\n", "not evenly spaced"),
        ("0,1\n0.1,inf\n0.2,1\n", "clipped"),
        (b"RIFF\xff\0\0\0WAVEfmt ", "cut short"),
        (b"RIFF\x04\0\0\0WAVE", "WAV"),
    ],
)
def test_a_broken_record_says_why(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content)


def test_stereo_wav(tmp_path):
    wavfile.write(tmp_path / "a.wav", 8000, np.array([[1, 5], [2, 6], [3, 7]], np.int16))
    channels = read_channels(tmp_path / "a.wav", ModulusSettings())
    assert named_channel(channels, "2").values.tolist() == [5, 6, 7]
    assert channels[0].interval == 1 / 8000
    with pytest.raises(InputError, match="Choose from: 1, 2"):
        named_channel(channels, "3")


def test_the_receiver_is_told_from_the_pulser_and_from_an_idle_input():
    sample, noise = np.arange(2000), np.random.default_rng(0).normal(0, 0.01, (3, 2000))
    wave = (sample > 700) * np.sin((sample - 700) / 20) * np.exp(-sample / 400)
    signals = {"idle": 0, "receiver": wave, "pulser": 5.0 * ((sample >= 100) & (sample < 200))}
    channels = [
        Record(signal + floor, 0, 1, name)
        for (name, signal), floor in zip(signals.items(), noise, strict=True)
    ]
    receiver, sender = receiver_and_sender(channels)
    assert (receiver.channel, sender.channel) == ("receiver", "pulser")
    assert leading_edge(sender) == pytest.approx(99.5, abs=0.1)


@pytest.mark.parametrize(
    ("name", "channels", "size", "start", "interval", "first"),
    [
        ("formats/keysight/scope_0.csv", 2, 1998, -470e-6, 5e-7, -3.0402010e-03),
        ("formats/rigol/DS1054Z-A.csv", 4, 1200, -3e-7, 5e-10, 3.28),
        ("formats/rigol/DS1102E-B.csv", 1, 600, -6e-6, 2e-8, 4.4),
        ("formats/rigol/DS2072A-1.csv", 2, 1400, -3.5e-3, 5e-6, 0.024),
        ("formats/lvm/short.lvm", 2, 10, 0, 3.90625e-5, 0.914018),
        ("formats/lvm/multi_time_column.lvm", 2, 3, 0, 1.953125e-5, -0.035229),
        ("formats/lvm/with_empty_fields.lvm", 3, 7, 0, 1e-3, -0.011923),
        ("signals/rock/bench/dry/tek0001ALL.csv", 2, 10000, -7.2e-7, 4e-9, -0.0261719),
        ("signals/impact-echo/F-02.txt", 1, 2000, 0, 5e-6, -5.350649e-3),
    ],
)
def test_real_exports(shared_data, name, channels, size, start, interval, first):
    found = read_channels(shared_data / name, ModulusSettings())
    assert (len(found), found[0].values.size) == (channels, size)
    assert (found[0].start, found[0].interval, found[0].values[0]) == pytest.approx(
        (start, interval, first), 1e-4
    )


@pytest.mark.parametrize("name", ["raw1.tdms", "big_endian.tdms"])
def test_tdms_agrees_with_the_library_s_own_time_track(shared_data, name):
    path = shared_data / "formats" / "tdms" / name
    expected = pytest.importorskip("nptdms").TdmsFile.read(path).groups()[0].channels()[0]
    record = read_channels(path, ModulusSettings())[0]
    assert record.values == pytest.approx(expected[:])
    assert record.time == pytest.approx(expected.time_track())


@pytest.mark.parametrize("title", ["time (us)", "t (us)"])
def test_row_numbers_are_no_channel_and_remarks_may_follow_the_samples(tmp_path, title):
    rows = "".join(f"{number},{line}\n" for number, line in enumerate(lines("{},{}").split()))
    (record,) = read(tmp_path, f",{title},V\n{rows}\nEnd of data\nPoints: 5\n")
    assert record.values.tolist() == VALUES
    assert record.time * 1e6 == pytest.approx(MICROSECONDS)


def test_a_workbook_is_named_as_one(tmp_path):
    with pytest.raises(InputError, match="workbook"):
        read(tmp_path, b"PK\x03\x04\0\0")


@pytest.mark.parametrize(
    "content",
    [
        "CH1V,t0 =-1.000000e-06, tInc = 5.000000e-07,\n" + lines("{1},,"),
        "CH1(V),CH2(V),t0 = -1e-06s, tInc = 5e-07s,\r\n" + lines("{1},7,,", end="\r\n"),
        "CH1(V),t0 = -1e-06s, tInc = 5e-07s,\r" + lines("{1},,", end="\r"),
        "CH1V,t0 = -1us, tInc = 500ns,\n" + lines("{1},,"),
        "Time(s),CH1,t0 = -1e-06s, tInc = 5e-07s,\n" + lines("{},{},,", 1e-6),
    ],
)
def test_rigol_s_memory_export(tmp_path, content):
    record = named_channel(read(tmp_path, content), "CH1")
    assert record.values.tolist() == VALUES
    assert (record.start, record.interval) == pytest.approx((-1e-6, 5e-7))


def lvm(*segments, step=0.001, x_column=False):
    """Each segment is its clock's seconds, its first time, and its samples."""
    text = f"LabVIEW Measurement\t\nX_Columns\t{'One' if x_column else 'No'}\n***End_of_Header***\t\n"
    for clock, start, values in segments:
        text += f"\t\nNotes\tA\nChannels\t1\t\nTime\t09:51:{clock}\t\nX0\t{start}\t\nDelta_X\t{step}\t\n"
        text += "***End_of_Header***\t\t\nX_Value\tVoltage\tComment\n"
        text += "".join(f"{start + step * n if x_column else ''}\t{v}\n" for n, v in enumerate(values))
    return text.replace("\n", "\r\n")


@pytest.mark.parametrize("x_column", [False, True])
@pytest.mark.parametrize("second", [(40, 0.005), (40.005, 0)])
def test_lvm_segments_that_go_on_are_joined(tmp_path, second, x_column):
    (record,) = read(tmp_path, lvm((40, 0, VALUES), (*second, VALUES[::-1]), x_column=x_column))
    assert record.values.tolist() == VALUES + VALUES[::-1]
    assert record.interval == pytest.approx(0.001)


def test_separate_lvm_segments_are_repeats(tmp_path):
    time = np.arange(2000) / 1e5
    taps = [np.sin(2 * np.pi * pitch * time) * np.exp(-300 * time) for pitch in (6190, 6200, 6230)]
    (tmp_path / "a.lvm").write_text(
        lvm(*((5 * n, 0, tap) for n, tap in enumerate(taps)), step=1e-5), newline=""
    )
    row = {"length": 300, "diameter": 150, "mass": 12.7, "longitudinal record": str(tmp_path / "a.lvm")}
    result = measure_modulus(pd.DataFrame([row]))
    assert result.resonances["frequency"].tolist() == pytest.approx([6190, 6200, 6230], abs=1)
    assert result.specimens["longitudinal_frequency"][0] == pytest.approx(6200, abs=1)


def tdms(*channels):
    nptdms, file = pytest.importorskip("nptdms"), io.BytesIO()
    with nptdms.TdmsWriter(file) as writer:
        writer.write_segment([nptdms.ChannelObject("g", name, np.array(v), own) for name, v, own in channels])
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        lambda: lvm((0, 0, VALUES), step=1),
        lambda: lvm((0, 0, VALUES), step="0.000000"),
        lambda: lvm((0, 0, VALUES), step=1, x_column=True),
        lambda: tdms(("V", VALUES, {"wf_increment": 1.0})),
    ],
)
def test_labview_s_step_of_one_is_no_time(tmp_path, content):
    with pytest.raises(InputError, match="sample_rate"):
        read(tmp_path, content())
    assert read(tmp_path, content(), ModulusSettings(sample_rate=2e6))[0].interval == pytest.approx(5e-7)


@pytest.mark.parametrize(
    "clock",
    [
        ("Time", np.multiply(MICROSECONDS, 1e-6), {}),
        ("Time (us)", MICROSECONDS, {}),
        ("x", MICROSECONDS, {"unit_string": "us"}),
    ],
)
def test_a_tdms_time_channel(tmp_path, clock):
    (record,) = read(tmp_path, tdms(("V", VALUES, {"wf_increment": 1.0}), clock))
    assert record.values.tolist() == VALUES
    assert record.time * 1e6 == pytest.approx(MICROSECONDS)


@pytest.mark.parametrize("size", [0xFFFFFFFF, 0x7FFFFFFF, 36, 0])
def test_a_streamed_wav(tmp_path, size):
    file = io.BytesIO()
    wavfile.write(file, 8000, np.array([[1, 5], [2, 6], [3, 7]], np.int16))
    data = bytearray(file.getvalue() + b"\1")  # stopped within a sample
    data[4:8], data[40:44] = size.to_bytes(4, "little"), (size * (size > 36)).to_bytes(4, "little")
    assert read(tmp_path, bytes(data))[1].values.tolist() == [5, 6, 7]


def test_a_row_of_units_holds_where_time_is_not_the_first_column(tmp_path):
    (record,) = read(tmp_path, "Sample,Time,Amplitude\n,us,%\n0,0,5\n1,0.5,7\n2,1,6\n3,1.5,2\n")
    assert record.values.tolist() == [5, 7, 6, 2] and record.interval == pytest.approx(5e-7)


@pytest.mark.parametrize("rate", [None, 5e6])
def test_a_column_of_times_wins_over_a_count_of_samples(tmp_path, rate):
    rows = "".join(f"{number},{line}\n" for number, line in enumerate(lines("{},{}", 1e-6).split(), start=1))
    (record,) = read(tmp_path, rows, ModulusSettings(sample_rate=rate))
    assert record.values.tolist() == VALUES and record.time * 1e6 == pytest.approx(MICROSECONDS)


def test_samples_counted_from_before_the_trigger_keep_their_times(tmp_path):
    (record,) = read(tmp_path, lines("{:.0f},{}", 2), ModulusSettings(sample_rate=2e6))
    assert record.time * 1e6 == pytest.approx(MICROSECONDS)


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


def test_numpy_arrays(tmp_path):
    timed = np.array([np.multiply(MICROSECONDS, 1e-6), VALUES])
    for array in (timed, timed.T):
        (record,) = read(tmp_path, npy(array))
        assert record.values.tolist() == VALUES and record.time * 1e6 == pytest.approx(MICROSECONDS)
    with pytest.raises(InputError, match="sample_rate"):
        read(tmp_path, npy(VALUES))
    assert read(tmp_path, npy(VALUES), ModulusSettings(sample_rate=2e6))[0].interval == pytest.approx(5e-7)
    for content in (npy(np.array([{}], object)), npy(np.ones((2, 2, 2))), npy(["a"]), npy(timed)[:-8]):
        with pytest.raises(InputError, match="NumPy file"):
            read(tmp_path, content)


def test_a_temperature_is_no_time(tmp_path):
    channels = read(tmp_path, "t (us),T (C),V\n" + lines("{},20,{}"))
    assert channels[-1].values.tolist() == VALUES and channels[-1].interval == pytest.approx(5e-7)


def test_tdms_time_stamps(tmp_path):
    stamps = np.datetime64("2026-01-05T09:00:00") + np.arange(5) * np.timedelta64(250, "ms")
    (record,) = read(tmp_path, tdms(("When", stamps, {}), ("V", VALUES, {})))
    assert record.values.tolist() == VALUES and record.interval == pytest.approx(0.25)
