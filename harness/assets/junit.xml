<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="caddie" tests="{{ report.entries().count() }}" failures="{{ report.failures() }}">
{%- for part in report.holes %}
  <testsuite name="{{ part.hole.name }}" tests="{{ part.entries.len() }}" failures="{{ part.findings().count() }}">
  {%- for row in part.entries %}
    <testcase classname="{{ part.hole.name }}" name="{{ one_line(row.entry.name) }}" file="{{ one_line(row.entry.path) }}">
    {%- if let Some(found) = row.finding() %}
      <failure type="{{ found.verdict }}" message="{{ one_line(found.message) }}">{{ explanation(part, row, found) }}</failure>
    {%- endif %}
      <system-out>{{ row.entry.score().chars }} characters, {{ row.entry.score().bytes }} bytes</system-out>
    </testcase>
  {%- endfor %}
  </testsuite>
{%- endfor %}
</testsuites>
