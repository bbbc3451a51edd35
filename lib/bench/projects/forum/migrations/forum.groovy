migration('people') {
    from legacy.Person
    require('email has an @') { it.email.contains('@') }
    into(target.people) {
        keep 'name', 'born'
        repair('zero date', 'born') { raw -> null }
        set legacy_id: column('PersonId'), email: { it.email.toLowerCase() }
        child(target.homes) {
            when { it.city != null }
            set person_id: parentId()
            keep 'city'
        }
    }
}

migration('contacts') {
    from legacy.Person
    include 'phones', legacy.Phone, on: [PersonId: 'PersonId']
    into(target.contacts) {
        keep 'name'
        children(target.phones, { it.phones }) {
            key 'number'
            set contact_id: parentId()
            keep 'number'
        }
        children(target.tags, { it.tags.tokenize(',') }) {
            set contact_id: parentId(), position: index(), name: element()
        }
    }
}

migration('posts') {
    from legacy.Post
    into(target.posts) {
        set legacy_id: column('PostId'), person_id: idOf('people', 'PersonId')
        set topic_id: lookup(target.topics, name: column('Topic')).orCreate()
        keep 'body'
    }
}

migration('replies') {
    from legacy.Reply
    into(target.replies) {
        set legacy_id: column('ReplyId'), parent_id: idOf('replies', 'ReplyTo')
        keep 'body'
    }
}

migration('editions') {
    from legacy.Edition
    into(target.editions) { keep 'volume', 'number', 'title' }
}

migration('mentions') {
    from legacy.Mention
    into(target.mentions) {
        set edition_id: idOf('editions', 'Volume', 'Number'), item_id: idOf('ItemId', by: 'Kind', Post: 'posts', Reply: 'replies')
        keep 'kind'
    }
}

migration('votes') {
    from legacy.Vote
    distinct 'Voter', 'Ballot', newest: 'CastAt'
    into(target.votes) { keep 'voter', 'ballot', 'stars' }
}

migration('subscribers') {
    from legacy.Subscriber
    into(target.subscribers) {
        keep 'email', 'plan'
        matchOn 'email'
    }
}

migration('visits') {
    from legacy.Visit
    into(target.visits) { keep 'page', 'seconds', 'day' }
}

migration('pages') {
    from legacy.sql('SELECT Page, SUM(Seconds) AS Seconds FROM Visit GROUP BY Page'), key: 'Page'
    into(target.pages) { keep 'page', 'seconds' }
}

migration('imports') {
    from files.subscribers, key: 'SubscriberId'
    into(target.imports) { keep 'email', 'plan' }
}

migration('signups') {
    from documents.subscribers
    into(target.signups) { keep 'email', 'plan' }
}

migration('books') {
    from uploads.uploads
    into(target.books) {
        keep 'id'
        set metadata: { archive(it.path).file('*/metadata.json').text() }
    }
}
