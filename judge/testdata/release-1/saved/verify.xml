<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="half" tests="4" failures="0" errors="0" skipped="2" time="0">
    <testcase name="inputs" classname="half" time="0">
      <skipped type="skipped" message="no validator runs, so the inputs are not checked against the rules">skipped: no validator runs, so the inputs are not checked against the rules</skipped>
    </testcase>
    <testcase name="duplicates" classname="half" time="0">
      <system-out>ok: no two cases are the same</system-out>
    </testcase>
    <testcase name="checker" classname="half" time="0">
      <system-out>ok: the checker rejects garbage</system-out>
    </testcase>
    <testcase name="reference" classname="half" time="0">
      <skipped type="skipped" message="there is no reference solution">skipped: there is no reference solution</skipped>
    </testcase>
  </testsuite>
</testsuites>
