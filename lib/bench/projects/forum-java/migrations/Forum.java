import static decant.artifact.Artifacts.*;
import static decant.mapping.Words.*;

import decant.mapping.*;
import java.util.*;

class People implements Script {
    @Override
    public Migration migration() {
        return Words.migration("people")
                .from(legacy.table("Person"))
                .require("email has an @", row -> row.text("EMail").contains("@"))
                .into(
                        target.table("people"),
                        person -> person.keep("name", "born")
                                .repair("zero date", "born", raw -> null)
                                .set("legacy_id", column("PersonId"))
                                .set("email", row -> row.text("EMail").toLowerCase())
                                .child(
                                        target.table("homes"),
                                        home -> home.when(row -> row.get("City") != null)
                                                .set("person_id", parentId())
                                                .keep("city")))
                .build();
    }
}

class Contacts implements Script {
    @Override
    public Migration migration() {
        return Words.migration("contacts")
                .from(legacy.table("Person"))
                .include("phones", legacy.table("Phone"), Map.of("PersonId", "PersonId"))
                .into(
                        target.table("contacts"),
                        contact -> contact.keep("name")
                                .children(
                                        target.table("phones"),
                                        row -> row.rows("phones"),
                                        phone -> phone.key("number")
                                                .set("contact_id", parentId())
                                                .keep("number"))
                                .children(
                                        target.table("tags"),
                                        row -> row.text("Tags").split(","),
                                        tag -> tag.set("contact_id", parentId())
                                                .set("position", index())
                                                .set("name", element())))
                .build();
    }
}

class Posts implements Script {
    @Override
    public Migration migration() {
        return Words.migration("posts")
                .from(legacy.table("Post"))
                .into(
                        target.table("posts"),
                        post -> post.set("legacy_id", column("PostId"))
                                .set("person_id", idOf("people", "PersonId"))
                                .set(
                                        "topic_id",
                                        lookup(target.table("topics"), "name", column("Topic"))
                                                .orCreate())
                                .keep("body"))
                .build();
    }
}

class Replies implements Script {
    @Override
    public Migration migration() {
        return Words.migration("replies")
                .from(legacy.table("Reply"))
                .into(
                        target.table("replies"),
                        reply -> reply.set("legacy_id", column("ReplyId"))
                                .set("parent_id", idOf("replies", "ReplyTo"))
                                .keep("body"))
                .build();
    }
}

class Editions implements Script {
    @Override
    public Migration migration() {
        return Words.migration("editions")
                .from(legacy.table("Edition"))
                .into(target.table("editions"), edition -> edition.keep("volume", "number", "title"))
                .build();
    }
}

class Mentions implements Script {
    @Override
    public Migration migration() {
        return Words.migration("mentions")
                .from(legacy.table("Mention"))
                .into(
                        target.table("mentions"),
                        mention -> mention.set("edition_id", idOf("editions", "Volume", "Number"))
                                .set("item_id", idOf("ItemId", "Kind", Map.of("Post", "posts", "Reply", "replies")))
                                .keep("kind"))
                .build();
    }
}

class Votes implements Script {
    @Override
    public Migration migration() {
        return Words.migration("votes")
                .from(legacy.table("Vote"))
                .distinct(List.of("Voter", "Ballot"), "CastAt")
                .into(target.table("votes"), vote -> vote.keep("voter", "ballot", "stars"))
                .build();
    }
}

class Subscribers implements Script {
    @Override
    public Migration migration() {
        return Words.migration("subscribers")
                .from(legacy.table("Subscriber"))
                .into(
                        target.table("subscribers"),
                        subscriber -> subscriber.keep("email", "plan").matchOn("email"))
                .build();
    }
}

class Visits implements Script {
    @Override
    public Migration migration() {
        return Words.migration("visits")
                .from(legacy.table("Visit"))
                .into(target.table("visits"), visit -> visit.keep("page", "seconds", "day"))
                .build();
    }
}

class Pages implements Script {
    @Override
    public Migration migration() {
        return Words.migration("pages")
                .from(legacy.sql("SELECT Page, SUM(Seconds) AS Seconds FROM Visit GROUP BY Page"), "Page")
                .into(target.table("pages"), page -> page.keep("page", "seconds"))
                .build();
    }
}

class Imports implements Script {
    @Override
    public Migration migration() {
        return Words.migration("imports")
                .from(database("files").table("subscribers"), "SubscriberId")
                .into(target.table("imports"), row -> row.keep("email", "plan"))
                .build();
    }
}

class Signups implements Script {
    @Override
    public Migration migration() {
        return Words.migration("signups")
                .from(database("documents").table("subscribers"))
                .into(target.table("signups"), row -> row.keep("email", "plan"))
                .build();
    }
}

class Books implements Script {
    @Override
    public Migration migration() {
        return Words.migration("books")
                .from(database("uploads").table("uploads"))
                .into(
                        target.table("books"),
                        book -> book.keep("id")
                                .set(
                                        "metadata",
                                        row -> archive(row.text("path"))
                                                .file("*/metadata.json")
                                                .text()))
                .build();
    }
}
