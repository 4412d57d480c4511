<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="smallptcl">
{{#suites}}
  <testsuite name="{{suite}}" timestamp="{{timestamp}}" tests="{{tests}}" failures="{{failure}}" errors="{{error}}" skipped="{{skipped}}" time="{{time}}">
    <properties>
{{#facts}}
      <property name="{{name}}" value="{{value}}"/>
{{/facts}}
{{#provenance}}
      <property name="{{name}}" value="{{value}}"/>
{{/provenance}}
    </properties>
{{#cases}}
    <testcase classname="{{suite}}" name="{{name}}" time="{{time}}">{{#element}}<{{element}} message="{{label}}: {{detail}}">{{cause}}</{{element}}>{{/element}}{{#output}}<system-out>{{output}}</system-out>{{/output}}</testcase>
{{/cases}}
  </testsuite>
{{/suites}}
</testsuites>
