<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="half/class/bob/half.py" tests="2" failures="1" errors="0" skipped="0" time="0.08">
    <testcase name="0" classname="half/class/bob/half.py" time="0.04"></testcase>
    <testcase name="1" classname="half/class/bob/half.py" time="0.04">
      <failure type="WA" message="line 1, token 1: expected 2, got 1">WA: line 1, token 1: expected 2, got 1</failure>
    </testcase>
  </testsuite>
</testsuites>
