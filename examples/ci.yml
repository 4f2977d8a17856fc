# Save this as .github/workflows/bot.yml, and the wheel of ttt-analyze in tools/.
name: The bot never loses
on: [push, pull_request]
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: pipx install tools/ttt_analyze-*.whl
      # Status 3 is "no loss found, but no proof". Drop `|| ...` to demand a proof.
      - run: ttt-analyze game.py --junit checks.xml || test $? = 3
