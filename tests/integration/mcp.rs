//! The tools, their errors and their sizes.

use serde_json::json;

use crate::support::{Agent, Project, ids, record, record_with, until};

fn until_waiting(project: &Project, agents: u64) {
    until("the agents wait", || project.count_of("waiting") == agents);
}

#[test]
fn schemas_are_plain_enough_for_every_editor_and_small() {
    let project = Project::new();
    for (set, count) in [("remarq", 14), ("domscribe", 12)] {
        let mut agent = Agent::start(project.command(&["serve-mcp", "--tools", set]));
        assert_eq!(agent.greeting["serverInfo"]["name"], "remarq");
        let listed = agent.request("tools/list", json!({}))["result"].take();
        assert!(listed.to_string().len() <= 8_000, "{} bytes", listed.to_string().len());
        assert_eq!(listed["tools"].as_array().unwrap().len(), count);
        for tool in listed["tools"].as_array().unwrap() {
            let (name, schema) = (tool["name"].as_str().unwrap(), &tool["inputSchema"]);
            assert!(set == "domscribe" || !name.contains('.'), "Cursor refuses dots");
            assert!(!name.contains("verify") && !name.contains("reject"), "only a person gives a verdict");
            assert!(tool["annotations"]["readOnlyHint"].is_boolean() && tool["outputSchema"].is_null(), "{name}");
            for keyword in ["$ref", "$defs", "anyOf", "oneOf", "allOf", "\"format\""] {
                assert!(!schema.to_string().contains(keyword), "{name} uses {keyword}");
            }
            for property in schema["properties"].as_object().unwrap().values() {
                let kind = property["type"].as_str().unwrap();
                assert!(kind != "object" && (kind != "array" || property["items"].is_object()), "{name}");
            }
        }
    }
}

#[test]
fn lists_filter_page_and_count() {
    let mut elsewhere = record_with("c", json!({ "route": "/#/cart", "viewport": "390x844", "viewportBucket": 300 }));
    elsewhere["fingerprint"]["sourceLocation"] = "src/Cart.tsx:1:0".into();
    let project = Project::with([record("a"), record_with("b", json!({ "status": "draft" })), elsewhere]);
    let mut agent = project.agent();
    for (filter, wanted, total) in [
        (json!({}), &["a", "b", "c"][..], 3),
        (json!({ "status": "draft" }), &["b"], 1),
        (json!({ "status": ["pending", "verified"] }), &["a", "c"], 2),
        (json!({ "route": "/#/cart" }), &["c"], 1),
        (json!({ "viewportBucket": 300 }), &["c"], 1),
        (json!({ "file": "Cart" }), &["c"], 1),
        (json!({ "limit": 1.0, "offset": 1 }), &["b"], 3),
    ] {
        let list = agent.call("list_annotations", filter.clone());
        assert_eq!((&*ids(&list), &list["total"]), (wanted, &json!(total)), "{filter}");
    }
    let mut brief = agent.call("list_annotations", json!({}))["annotations"][0].take();
    brief["timestamp"] = 0.into();
    let source = json!({ "file": "src/Form.tsx", "line": 2, "column": 9, "component": "Form" });
    let expected = json!({
        "id": "a", "route": "/", "comment": "More padding", "status": "pending", "viewport": 1200, "timestamp": 0,
        "source": source,
    });
    assert_eq!(brief, expected);
}

#[test]
fn a_fix_takes_two_calls_and_few_bytes() {
    let mut typical = record("a");
    let captured = json!({
        "attributes": { "class": "btn", "type": "submit", "data-testid": "save" },
        "styles": { "color": "rgb(255, 255, 255)", "background-color": "rgb(37, 99, 235)", "font-size": "14px",
                    "font-weight": "600", "font-family": "Inter, sans-serif", "line-height": "20px", "padding": "4px 8px",
                    "margin": "0px", "border": "0px none", "border-radius": "6px", "display": "inline-block" },
        "box": { "x": 312, "y": 488, "width": 52, "height": 28 },
        "props": { "label": "Save", "disabled": false, "onClick": "[Function]" },
        "page": { "origin": "http://localhost:5173", "search": "", "title": "Settings" },
    });
    typical["fingerprint"].as_object_mut().unwrap().extend(captured.as_object().unwrap().clone());
    let project = Project::with([typical]);
    let mut agent = project.agent();

    let next = agent.call("claim_next", json!({}));
    assert!(next.to_string().len() <= 3_000, "{} bytes", next.to_string().len());
    insta::with_settings!({ filters => [(r#"(timestamp|server)": [^,\n]+"#, r#"$1": "[varies]""#)] }, {
        insta::assert_snapshot!(format!("{next:#}"));
    });
    let done = agent.call("claim_fix", json!({ "id": "a", "summary": "Padding is 16px" }));
    assert_eq!(done, json!({ "ok": true, "status": "fixed_unverified", "rev": 3 }));
}

#[test]
fn a_list_is_bounded_when_every_comment_is_as_long_as_it_may_be() {
    let long = |number| record_with(&format!("a{number}"), json!({ "comment": "word ".repeat(2_000) }));
    let project = Project::with((0..200).map(long));
    let mut agent = project.agent();
    for (tool, arguments) in [
        ("list_annotations", json!({ "limit": 200 })),
        ("search_annotations", json!({ "query": "word", "limit": 200 })),
        ("watch_annotations", json!({})),
    ] {
        let list = agent.call(tool, arguments);
        assert!(list.to_string().len() < 25_000 && !ids(&list).is_empty(), "{tool}");
        assert_eq!(list["total"], 200);
    }
}

#[test]
fn each_error_has_its_code_and_names_its_cause() {
    let project = Project::with([record("a"), record_with("private", json!({ "status": "draft" }))]);
    let mut agent = project.agent();
    assert_eq!(agent.fail("get_annotation", json!({ "id": "../x" }))["code"], "annotation_not_found");
    assert_eq!(agent.fail("dismiss", json!({ "id": "private" }))["code"], "invalid_transition");
    for (tool, arguments, field) in [
        ("get_annotation", json!({}), "id"),
        ("list_annotations", json!({ "limit": 201 }), "limit"),
        ("list_annotations", json!({ "status": "open" }), "fixed_unverified"),
        ("watch_annotations", json!({ "timeoutSeconds": "5" }), "timeoutSeconds"),
        ("claim_next", json!({ "timeoutSeconds": 51 }), "timeoutSeconds"),
        ("acknowledge", json!({ "id": "a", "operationId": "" }), "operationId"),
        ("dismiss", json!({ "id": "a", "reason": "x".repeat(2_001) }), "reason"),
        ("reply", json!({ "id": "a", "message": "x".repeat(10_001) }), "message"),
        ("reply", json!({ "id": "a", "message": " " }), "message"),
    ] {
        let error = agent.fail(tool, arguments);
        assert!(error["code"] == "validation_error" && error["message"].as_str().unwrap().contains(field), "{error}");
    }

    agent.call("acknowledge", json!({ "id": "a" }));
    let mut details = agent.fail("acknowledge", json!({ "id": "a" }))["details"].take();
    assert!(details["lastEvent"]["timestamp"].take().is_u64());
    let last = json!({ "type": "acknowledged", "actor": "agent", "timestamp": null });
    let expected = json!({
        "conflict": true, "currentStatus": "in_progress", "currentRev": 2, "lastEvent": last,
        "requestedTransition": "acknowledge",
    });
    assert_eq!(details, expected);
}

#[test]
fn an_operation_id_replays_across_processes_and_later_steps() {
    let project = Project::with([record("a")]);
    let claim = json!({ "id": "a", "operationId": "op-1" });
    project.agent().call("acknowledge", claim.clone());

    let mut agent = project.agent();
    let replay = json!({ "ok": true, "status": "in_progress", "rev": 2, "replayed": true });
    assert_eq!(agent.call("acknowledge", claim.clone()), replay);
    assert_eq!(agent.call("claim_fix", claim.clone())["replayed"], json!(null), "another action is no replay");
    let late = agent.call("acknowledge", claim);
    assert_eq!((&late["status"], &late["superseded"]), (&json!("fixed_unverified"), &json!(true)));
}

#[test]
fn the_queue_is_oldest_first_and_a_released_one_goes_to_the_back() {
    let project = Project::with([record("a"), record("b"), record_with("private", json!({ "status": "draft" }))]);
    let mut agent = project.agent();
    let next = |agent: &mut Agent, operation: &str| {
        agent.call("claim_next", json!({ "timeoutSeconds": 0, "operationId": operation }))["annotation"]["id"].take()
    };
    assert_eq!([next(&mut agent, "1"), next(&mut agent, "1")], ["a", "a"]);
    agent.call("release", json!({ "id": "a" }));
    assert_eq!([next(&mut agent, "2"), next(&mut agent, "3")], ["b", "a"]);
    assert_eq!(agent.call("claim_next", json!({ "timeoutSeconds": 0 })), json!({ "found": false, "next": "w1" }));
    let timed_out = json!({ "annotations": [], "total": 0, "timedOut": true, "next": "w2" });
    assert_eq!(agent.call("watch_annotations", json!({ "timeoutSeconds": 1 })), timed_out);
}

#[test]
fn an_answer_wakes_a_waiting_agent_with_the_whole_thread() {
    let project = Project::with([record("a")]);
    let asked = project.agent().call("reply", json!({ "id": "a", "message": "Which side?", "question": true }));
    assert_eq!((&asked["status"], &asked["awaitingAnswer"]), (&json!("in_progress"), &json!(true)));
    assert_eq!(project.json(&["show", "a"])["stalled"], json!(null), "an open question never stalls");

    let mut agent = project.agent();
    let wait = agent.begin("claim_next", json!({}));
    until_waiting(&project, 1);
    project.ok(&["reply", "a", "The left"]);
    let thread = agent.finish(wait).unwrap()["annotation"]["thread"].take();
    assert_eq!([&thread[0]["message"], &thread[1]["message"]], ["Which side?", "The left"]);
    assert!(project.ok(&["tasks", "a"]).contains("The left"));
    assert_eq!(ids(&agent.call("search_annotations", json!({ "query": "left" }))), ["a"]);
}

#[test]
fn a_cancelled_wait_claims_nothing() {
    let project = Project::new();
    let mut agent = project.agent();
    let wait = agent.begin("claim_next", json!({}));
    until_waiting(&project, 1);
    assert_eq!(agent.call("list_annotations", json!({}))["total"], 0, "other calls go on meanwhile");
    agent.send(json!({ "method": "notifications/cancelled", "params": { "requestId": wait } }));
    until_waiting(&project, 0);
    project.import([record("a")]);
    assert_eq!(agent.call("watch_annotations", json!({}))["annotations"][0]["status"], "pending");
}

#[test]
fn a_nearly_full_history_can_still_be_ended() {
    let mut worn = record("a");
    worn["lifecycle"] = vec![worn["lifecycle"][0].clone(); 490].into();
    let project = Project::with([worn]);
    let mut agent = project.agent();
    let refusal = agent.fail("acknowledge", json!({ "id": "a" }));
    assert!(refusal["message"].as_str().unwrap().contains("490 of at most 500 events"), "{refusal}");
    assert_eq!(agent.call("claim_next", json!({ "timeoutSeconds": 0 }))["found"], false);
    assert_eq!(agent.call("dismiss", json!({ "id": "a" }))["status"], "dismissed");
}

#[test]
fn prompts_name_the_tools_of_their_set_and_match_the_command() {
    let project = Project::new();
    for (set, count, first_tool) in [("remarq", 5, "claim_next"), ("domscribe", 4, "domscribe.annotation.process")] {
        let mut agent = Agent::start(project.command(&["serve-mcp", "--tools", set]));
        let prompts = agent.request("prompts/list", json!({}))["result"]["prompts"].take();
        assert_eq!(prompts.as_array().unwrap().len(), count);
        for name in prompts.as_array().unwrap().iter().map(|prompt| prompt["name"].as_str().unwrap()) {
            let answer = agent.request("prompts/get", json!({ "name": name }));
            let text = answer["result"]["messages"][0]["content"]["text"].as_str().unwrap();
            assert_eq!(text.trim(), project.ok(&["prompt", name, "--tools", set]).trim());
            assert!(name != "process_next" || text.contains(first_tool), "{text}");
        }
    }
}

#[test]
fn the_channel_announces_new_work_without_claiming_it_or_quoting_the_page() {
    let project = Project::new();
    let mut agent = Agent::start(project.command(&["serve-mcp", "--channel"]));
    assert_eq!(agent.greeting["capabilities"]["experimental"], json!({ "claude/channel": {} }));
    project.import([record_with("private", json!({ "status": "draft" })), record("a")]);
    let notice = agent.receive(|message| message["method"] == "notifications/claude/channel").unwrap();
    assert_eq!(notice["params"]["meta"], json!({ "annotation_id": "a" }));
    assert!(!notice.to_string().contains("padding"));
    assert_eq!(project.status("a"), "pending");
}

#[test]
fn the_server_leaves_during_a_wait_when_its_input_ends_or_a_signal_comes() {
    let project = Project::new();
    let (mut first, mut second) = (project.agent(), project.agent());
    first.begin("watch_annotations", json!({ "timeoutSeconds": 120 }));
    second.begin("watch_annotations", json!({ "timeoutSeconds": 120 }));
    until_waiting(&project, 2);
    first.leave();
    second.process.interrupt();
    assert_eq!(std::fs::read_dir(project.path(".remarq/run")).unwrap().count(), 0);
}
