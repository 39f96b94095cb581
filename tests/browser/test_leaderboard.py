from playwright.sync_api import expect

from tests.analysis.benchmark.samples import write_dataset, write_predictions
from tests.browser.steps import PHONE, assert_accessible, become_admin


def test_an_admin_runs_a_benchmark_and_a_stranger_reads_it(site, new_page, tmp_path):
    admin = new_page()
    become_admin(admin, site)
    admin.get_by_role("link", name="Leaderboard").click()
    admin.get_by_label("Name").fill("Topics")
    admin.get_by_label("File").set_input_files(write_dataset(tmp_path) / "test.jsonl")
    assert_accessible(admin)
    admin.get_by_role("button", name="Add the dataset").click()

    admin.get_by_label("firstphrases").check()
    admin.get_by_role("button", name="Run").click()
    admin.get_by_label("Name of the system").fill("mine")
    admin.get_by_label("File").set_input_files(
        write_predictions(tmp_path / "p.jsonl", tides=["marine growth"])
    )
    admin.get_by_role("button", name="Upload and score").click()
    expect(admin.get_by_text("F@10")).to_have_count(2, timeout=240_000)  # these jobs yield to all other work
    admin.get_by_role("button", name="Make public").click()
    assert_accessible(admin)

    stranger = new_page(**PHONE, color_scheme="dark")
    stranger.goto("/leaderboard/")
    stranger.get_by_role("link", name="Topics").click()
    expect(stranger.locator("#ranking svg .bars").first).to_be_visible()
    expect(stranger.get_by_role("link", name="Manage")).to_have_count(0)
    assert_accessible(stranger)
    stranger.get_by_role("link", name="Documents").click()
    assert_accessible(stranger)
    stranger.get_by_role("link", name="Tidal turbines").click()
    expect(stranger.get_by_role("row", name="renewable energy")).to_contain_text("Not in the text")
    assert_accessible(stranger)
